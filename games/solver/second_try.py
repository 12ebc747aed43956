"""The second try at a lost game's mistake: its answer, and the verdict on any move tried."""

from functools import reduce
from typing import Literal

from msgspec import Struct

from games.rules.automatic import auto_play
from games.rules.board import Board
from games.rules.cards import Card
from games.rules.moves import apply, legal_steps, play
from games.solver.curio import ORDINARY, Searching
from games.solver.explanations import explain
from games.solver.refutation import Refutation, refute


class MoveVerdict(Struct):
    """The verdict on the position after a move. If it is lost, `line` shows the dead end.

    `stuck` is the card with nowhere to go, and the card buried under it.
    """

    verdict: Literal["winnable", "lost", "unknown"]
    reason: str | None
    line: list[str]
    stuck: tuple[Card, ...] = ()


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
        return _lost(refutation)
    return MoveVerdict("lost" if outcome.verdict == "unsolvable" else "unknown", None, [])


def answer_to(solver: Searching, board: Board, mistake: str, known_win: list[str]) -> Answer:
    """Explains a mistake that is already proved to lose, and the way past it."""
    verdict = _lost(refute(solver, board, mistake))
    line = min(solver.solve(board, ORDINARY.hint).moves or known_win, known_win, key=len)
    moves = []
    for index, move in enumerate(line):
        moves.append(ExplainedMove(move, explain(board, line[index:]).text))
        if not is_shuffle(board, board := play(board, [move])):
            break
    return Answer(moves, verdict)


def _lost(why: Refutation | None) -> MoveVerdict:
    if not why:
        return MoveVerdict("lost", None, [])
    return MoveVerdict("lost", why.explanation, why.line, why.stuck)


def is_shuffle(before: Board, after: Board) -> bool:
    """Whether a move decides nothing: it sends a safe card home, or one move takes it back."""
    start, after = _settled(before), _settled(after)
    ways_back = (_settled(apply(after, step)) for step in legal_steps(after))
    return not after.is_won and (after == start or start in ways_back)


def _settled(board: Board) -> Board:
    return reduce(apply, auto_play(board), board).in_standard_order()
