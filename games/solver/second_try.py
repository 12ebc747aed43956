"""The second try at a lost game's mistake: its answer, and the verdict on any move tried."""

from functools import reduce
from typing import Literal

from msgspec import Struct

from games.rules.automatic import auto_play
from games.rules.board import Board
from games.rules.moves import apply, legal_steps, play
from games.solver.curio import ORDINARY, Searching
from games.solver.explanations import explain
from games.solver.refutation import refute


class MoveVerdict(Struct):
    """The verdict on the position after a move. If it is lost, `line` shows the dead end."""

    verdict: Literal["winnable", "lost", "unknown"]
    reason: str | None
    line: list[str]


class ExplainedMove(Struct):
    move: str
    reason: str


class Answer(Struct):
    """`moves` keep the win, and only the last of them cannot be taken back by another move."""

    moves: list[ExplainedMove]
    mistake: MoveVerdict


def judge(solver: Searching, before: Board, move: str) -> MoveVerdict:
    outcome = solver.solve(play(before, [move]), ORDINARY.hint)
    if outcome.verdict == "solved":
        return MoveVerdict("winnable", explain(before, [move, *outcome.moves]).text, [])
    if refutation := refute(solver, before, move):
        return MoveVerdict("lost", refutation.explanation, refutation.line)
    return MoveVerdict("lost" if outcome.verdict == "unsolvable" else "unknown", None, [])


def answer_to(solver: Searching, board: Board, mistake: str, known_win: list[str]) -> Answer:
    """Explains a mistake that is already proved to lose, and the way past it."""
    refutation = refute(solver, board, mistake)
    reason, dead_end = (refutation.explanation, refutation.line) if refutation else (None, [])
    line = min(solver.solve(board, ORDINARY.hint).moves or known_win, known_win, key=len)
    moves = []
    for index, move in enumerate(line):
        moves.append(ExplainedMove(move, explain(board, line[index:]).text))
        if not is_shuffle(board, board := play(board, [move])):
            break
    return Answer(moves, MoveVerdict("lost", reason, dead_end))


def is_shuffle(before: Board, after: Board) -> bool:
    """Whether a move decides nothing: it sends a safe card home, or one move takes it back."""
    start, after = _settled(before), _settled(after)
    ways_back = (_settled(apply(after, step)) for step in legal_steps(after))
    return not after.is_won and (after == start or start in ways_back)


def _settled(board: Board) -> Board:
    return reduce(apply, auto_play(board), board).in_standard_order()
