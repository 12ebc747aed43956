"""Examines one finished game in a solver's process, with searches that are all short."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.rules.board import Board
from games.solver import assessing, review
from games.solver.curio import Searching
from games.solver.outcomes import ANY_WIN, Budget, Outcome

# A review may be waiting behind a study, so a harder position is left undecided.
MOST_STEPS_A_SEARCH = 300_000


class Loss(Struct, frozen=True):
    """How a game was lost. `ending` is a `Study.Ending`, and `fatal_move` counts from 1."""

    ending: str
    fatal_move: int | None = None


class _Thrifty:
    """A solver that gives up early, whatever budget it is given."""

    def __init__(self, solver: Searching) -> None:
        self._solver = solver

    def solve(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        steps = min(budget.steps, MOST_STEPS_A_SEARCH)
        return self._solver.solve(board, replace(budget, steps=steps))

    def most_promising(self, board: Board) -> list[str]:
        return self._solver.most_promising(board)

    def is_soon_lost_without_cells(self, number: int) -> bool:
        return self._solver.is_soon_lost_without_cells(number)


def rating(solver: Searching, number: int) -> float | None:
    return assessing.rate(_Thrifty(solver), number).rating


def par_line(solver: Searching, layout: Board) -> list[str]:
    return review.par_line(_Thrifty(solver), layout)


def how_lost(solver: Searching, layout: Board, moves: Sequence[str]) -> Loss:
    turning = review.turning_along(_Thrifty(solver), layout, moves)
    if turning.winnable > len(moves):
        return Loss("gave_up")
    if turning.winnable != turning.lost:
        return Loss("undecided")
    return Loss("mistake", turning.lost) if turning.lost else Loss("unwinnable")
