"""Solutions are written under several conventions. The right one is the one that works."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from games.formats.solutions import Written
from games.rules.automatic import auto_play, foundation_moves_win
from games.rules.board import COLUMN_INDEX, Board, run_limit, top_run
from games.rules.errors import BadInput, IllegalMove
from games.rules.moves import apply, resolve
from games.rules.notation import Move, parse_move

OURS = "one card"
# The most that a bare move into an empty column takes, from the empty cells and other columns.
BARE_MOVES: dict[str, Callable[[int, int], int]] = {
    OURS: lambda cells, columns: 1,
    "as much of the run as the free cells allow": lambda cells, columns: run_limit(cells, 0),
    "as much of the run as can move": run_limit,
}
# Freecell Solver's `-sn` leaves out how many cards it moved, and follows no rule in that.
AS_NEEDED = "as many cards as the later moves need"
# A longer solution is a program's, which writes every move.
LONGEST_BY_HAND = 600
MOST_MOVES_TRIED = 12_000


class Reading(NamedTuple):
    auto_play: bool
    bare_move: str
    moves: list[str]  # in our notation, without auto-play's and auto-finish's
    wins: bool = False
    obstacle: str | None = None
    first_pile: int = 0
    unneeded: int = 0  # moves written after the one from which the game finishes itself

    @property
    def description(self) -> str:
        home = "Auto-play sends cards home" if self.auto_play else "Every move is written"
        sentences = [f"{home}, and a bare move into an empty column takes {self.bare_move}."]
        if self.first_pile:
            sentences.append("Stacks and freecells are numbered from 1.")
        if self.unneeded:
            last = "the last move" if self.unneeded == 1 else f"the last {self.unneeded:,} moves"
            sentences.append(f"The game finishes itself, in place of {last} written.")
        return " ".join(sentences)


def best_reading(layout: Board, spellings: Mapping[int, Sequence[Written]]) -> Reading:
    """One that wins, else one that is legal. Of equals, ours comes first."""
    readings = []
    for first_pile, written in spellings.items():
        for reading in _readings(layout, written):
            readings.append(reading._replace(first_pile=first_pile))
            if reading.wins:
                return readings[-1]._replace(unneeded=len(written) - len(reading.moves))
    furthest = max(readings, key=lambda reading: len(reading.moves))
    if furthest.obstacle:
        move, line = spellings[furthest.first_pile][len(furthest.moves)]
        before = f" The {len(furthest.moves)} before it can." if furthest.moves else ""
        raise BadInput(
            "bad_solution",
            f"Line {line}: move {len(furthest.moves) + 1}, {move.removesuffix('v1')}, cannot be "
            f"played. {furthest.obstacle}{before}",
        )
    return furthest


def _readings(layout: Board, written: Sequence[Written]) -> Iterator[Reading]:
    conventions = list(product((False, True), BARE_MOVES))
    for with_auto_play, bare_move in conventions[: 1 if len(written) > LONGEST_BY_HAND else None]:
        yield _read(layout, written, with_auto_play, bare_move)
    if any(move.isdigit() for move, _ in written) and (won := _searched(layout, written)):
        yield Reading(False, AS_NEEDED, won, wins=True)


def _read(
    board: Board, written: Sequence[Written], with_auto_play: bool, bare_move: str
) -> Reading:
    reading = Reading(with_auto_play, bare_move, [])
    for text, _ in written:
        move = parse_move(text)
        if longest := _longest_bare(board, move, BARE_MOVES[bare_move]):
            move = Move(move.source, move.target, longest)
        try:
            step = resolve(board, move)
        except IllegalMove as refusal:
            return reading._replace(obstacle=refusal.message)
        reading.moves.append(step.text)
        board = apply(board, step)
        if foundation_moves_win(board):
            return reading._replace(wins=True)
        for follower in auto_play(board) if with_auto_play else ():
            board = apply(board, follower)
    return reading


def _searched(layout: Board, written: Sequence[Written]) -> list[str] | None:
    """A win, by trying each number of cards at each bare move into an empty column."""
    moves: list[str] = []
    choices: list[tuple[int, Board, int | None]] = []  # moves made, the board, cards to move next
    seen = set()

    def offer(board: Board) -> None:
        if len(moves) < len(written) and (len(moves), board) not in seen:
            seen.add((len(moves), board))
            longest = _longest_bare(board, parse_move(written[len(moves)].move), run_limit)
            choices.extend((len(moves), board, count) for count in range(1, longest + 1) or [None])

    offer(layout)
    for _ in range(MOST_MOVES_TRIED):
        if not choices:
            break
        made, board, count = choices.pop()
        move = parse_move(written[made].move)
        with suppress(IllegalMove):
            step = resolve(board, Move(move.source, move.target, count or move.count))
            moves[made:] = [step.text]
            if foundation_moves_win(board := apply(board, step)):
                return moves
            offer(board)
    return None


def _longest_bare(board: Board, move: Move, most: Callable[[int, int], int]) -> int:
    """How many cards it may take, if it is a bare move into an empty column. Else 0."""
    is_between_columns = move.source in COLUMN_INDEX and move.target in COLUMN_INDEX
    if move.count or not is_between_columns or board.pile(move.target):
        return 0
    room = most(board.cells.count(None), board.columns.count(()) - 1)
    return min(top_run(board.pile(move.source)), room)
