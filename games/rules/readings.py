"""Solutions are written under several conventions. The right one is the one that works."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from games.rules.automatic import auto_finish, auto_play
from games.rules.board import COLUMN_INDEX, Board, run_limit, top_run
from games.rules.errors import BadInput, IllegalMove
from games.rules.moves import apply, resolve
from games.rules.notation import Move, parse_move
from games.rules.paste import Written

# The most that a bare move into an empty column takes, from the empty cells and other columns.
BARE_MOVES: dict[str, Callable[[int, int], int]] = {
    "one card": lambda cells, columns: 1,
    "as much of the run as the free cells allow": lambda cells, columns: run_limit(cells, 0),
    "as much of the run as can move": run_limit,
}


class Reading(NamedTuple):
    auto_play: bool
    bare_move: str
    moves: list[str]  # in our notation, without auto-play's and auto-finish's
    wins: bool = False
    obstacle: str | None = None

    @property
    def description(self) -> str:
        home = "Auto-play sends cards home" if self.auto_play else "Every move is written"
        return f"{home}, and a bare move into an empty column takes {self.bare_move}."


def best_reading(layout: Board, written: Sequence[Written]) -> Reading:
    """One that wins, else one that is legal. Of equals, ours comes first."""
    readings = []
    for with_auto_play, bare_move in product((False, True), BARE_MOVES):
        readings.append(_read(layout, written, with_auto_play, bare_move))
        if readings[-1].wins:
            return readings[-1]
    furthest = max(readings, key=lambda reading: len(reading.moves))
    if furthest.obstacle:
        move, line = written[len(furthest.moves)]
        raise BadInput(
            "bad_solution",
            f"Line {line}: move {len(furthest.moves) + 1}, {move}, cannot be played. "
            f"{furthest.obstacle} The {len(furthest.moves)} before it can.",
        )
    return furthest


def _read(
    board: Board, written: Sequence[Written], with_auto_play: bool, bare_move: str
) -> Reading:
    reading = Reading(with_auto_play, bare_move, [])
    for text, _ in written:
        try:
            step = resolve(board, _meaning(board, parse_move(text), bare_move))
        except IllegalMove as refusal:
            return reading._replace(obstacle=refusal.message)
        reading.moves.append(step.text)
        board = apply(board, step)
        if board.is_won or auto_finish(board):
            return reading._replace(wins=True)
        for follower in auto_play(board) if with_auto_play else ():
            board = apply(board, follower)
    return reading


def _meaning(board: Board, move: Move, bare_move: str) -> Move:
    if (
        move.count
        or not {move.source, move.target} <= COLUMN_INDEX.keys()
        or board.pile(move.target)
    ):
        return move
    most = BARE_MOVES[bare_move](board.cells.count(None), board.columns.count(()) - 1)
    return Move(move.source, move.target, min(top_run(board.pile(move.source)), most) or None)
