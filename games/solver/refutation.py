"""Says why a move loses, with a short line that shows the dead end."""

from typing import TYPE_CHECKING

from msgspec import Struct

from games.rules.board import Board
from games.rules.moves import apply, legal_steps, play
from games.solver.outcomes import Budget
from games.solver.sentences import in_words, sentence

if TYPE_CHECKING:
    from games.solver.curio import Searching

PROOF = Budget(steps=500_000)
LONGEST_LINE = 6


class Refutation(Struct, frozen=True):
    kind: str
    explanation: str
    line: list[str]  # follows the move, and shows the dead end


def refute(solver: "Searching", before: Board, move: str) -> Refutation | None:
    """Returns why `move` loses, or None unless the loss is proved."""
    board = play(before, [move])
    if solver.solve(board, PROOF).verdict != "unsolvable":
        return None
    line: list[str] = []
    seen = {board.in_standard_order()}
    while len(line) < LONGEST_LINE:
        fresh = (s for s in legal_steps(board) if apply(board, s).in_standard_order() not in seen)
        if not (step := next(fresh, None)):
            break
        board = apply(board, step)
        seen.add(board.in_standard_order())
        line.append(step.text)
    return Refutation("lost", in_words([sentence("lost")]), line)
