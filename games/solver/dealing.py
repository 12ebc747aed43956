"""Deals that are known to be winnable."""

import secrets
from functools import cache
from pathlib import Path

from games.rules.board import Board
from games.rules.deals import LAST_COMMON_DEAL, LAST_DEAL, deal
from games.solver.assessing import rate
from games.solver.curio import Searching
from games.solver.outcomes import Budget

# New Deal gives the numbers that people can read out. A contest draws from all the others, so that
# nobody can guess its deal, or be dealt it.
COMMON_DEALS = range(1, LAST_COMMON_DEAL + 1)
UNGUESSABLE_DEALS = range(LAST_COMMON_DEAL + 1, LAST_DEAL + 1)
RESERVE_FOLDER = Path(__file__).with_name("reserve")

DEALING = Budget(steps=100_000)
# A draw passes over a deal that takes longer than this, so that it never keeps anyone waiting.
# The budgets are by number of cells: with few, a draw tries more deals and meets more hard ones.
DRAWING = [Budget(steps=50_000)] * 2 + [DEALING] * 3
THOROUGH = Budget(seconds=8)


def is_winnable(solver: Searching, board: Board, budget: Budget) -> bool | None:
    verdict = solver.solve(board, budget).verdict
    return None if verdict == "unknown" else verdict == "solved"


def random_winnable(solver: Searching, cells: int, among: range = COMMON_DEALS) -> int:
    while True:
        number = secrets.choice(among)
        # With no cells, only one deal in 450 can be won, so the others must be dismissed quickly.
        if cells == 0 and solver.is_soon_lost_without_cells(number):
            continue
        if solver.solve(deal(number, cells), DRAWING[cells]).verdict == "solved":
            return number


def try_for_band(solver: Searching, lowest: float, highest: float) -> int | None:
    """One random deal, if its rating is in the band. Only a won deal gets a rating."""
    rated = rate(solver, secrets.choice(UNGUESSABLE_DEALS))
    return rated.number if rated.rating is not None and lowest <= rated.rating <= highest else None


@cache
def reserve(cells: int) -> list[int]:
    """Returns deals that were won beforehand, for when the solver is compiling or has failed."""
    return [int(number) for number in reserve_file(cells).read_text().split()]


def reserve_file(cells: int) -> Path:
    return RESERVE_FOLDER / f"{cells}.txt"
