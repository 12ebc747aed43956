"""What a search may spend, and what it finds."""

from typing import Literal, Protocol, TypeAlias

from msgspec import Struct

from games.rules.board import Board
from games.rules.moves import play

# "unsolvable" is a proof. "unknown" means only that the budget ran out or the search was stopped.
Verdict: TypeAlias = Literal["solved", "unsolvable", "unknown"]


class Budget(Struct, frozen=True):
    """A step is one position examined. Steps, unlike seconds, give one result on every machine."""

    steps: int = 30_000_000  # to reach a verdict
    shortening: int = 0  # further steps to find a shorter line
    seconds: float | None = None
    schedule_cells: int | None = None  # follow the schedule for these cells, not the position's own


ANY_WIN = Budget()
SHORT_WIN = Budget(shortening=45_000)


# Roughly. It sizes a beam to the time allowed, which a timer then enforces.
BEAM_STEPS_A_MS = 1500


def budget_for(milliseconds: int | None, *, shortest: bool) -> Budget:
    if milliseconds is None:
        return SHORT_WIN if shortest else ANY_WIN
    return Budget(1 << 60, shortest * milliseconds * BEAM_STEPS_A_MS, milliseconds / 1000)


class Outcome(Struct, frozen=True, gc=False):
    verdict: Verdict
    moves: list[str]  # every move to the last card home, if solved


class Solving(Protocol):
    def solve(self, board: Board, budget: Budget = ...) -> Outcome: ...


def confirmed(board: Board, outcome: Outcome) -> Outcome:
    if outcome.verdict == "solved" and not play(board, outcome.moves).is_won:
        raise AssertionError(f"The solver's line does not win {board}")
    return outcome
