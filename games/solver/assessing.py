"""Everything that curators want to know of a deal. Budgets are in steps, so it is repeatable."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from games.rules.board import CELLS, Board
from games.rules.cards import DECK, RANK
from games.rules.deals import deal
from games.solver.curio import Searching
from games.solver.outcomes import Budget, Verdict
from games.solver.rating import rating_of

FOR_RATING = Budget(shortening=10_000)
FOR_PAR = Budget(shortening=250_000)
# A rating keeps to the schedule for three cells, so that tuning those for fewer changes no rating.
WITH_FEWER_CELLS = Budget(steps=20_000, schedule_cells=3)


class Assessment(Struct, frozen=True):
    number: int
    verdict: Verdict
    rating: float | None = None
    parts: dict[str, float] = {}
    line: str = ""


def rate(solver: Searching, number: int) -> Assessment:
    from games.solver import simulated  # loads Numba, which only a solver's process should

    board = deal(number)
    outcome = solver.solve(board, FOR_RATING)
    if outcome.verdict != "solved":
        return Assessment(number, outcome.verdict)
    parts = {
        "dead_ends": round(simulated.dead_ends(board), 3),
        "traps": round(simulated.traps(solver, board), 3),
        "backtracking": round(simulated.backtracking(board)),
        "cells": _fewest_cells(solver, number),
        "rearranging": len(outcome.moves) - len(DECK),
        "covered_aces": _covering_aces(board),
    }
    return Assessment(number, "solved", rating_of(parts), parts, " ".join(outcome.moves))


def assess(solver: Searching, number: int) -> Assessment:
    """The rating, with a line short enough to be par."""
    return _with_par(solver, rate(solver, number))


def within_band(
    solver: Searching, numbers: Iterable[int], lowest: float, highest: float
) -> list[Assessment]:
    rated = (rate(solver, number) for number in numbers)
    return [
        _with_par(solver, each)
        for each in rated
        if each.rating is not None and lowest <= each.rating <= highest
    ]


def _with_par(solver: Searching, rated: Assessment) -> Assessment:
    if rated.verdict != "solved":
        return rated
    moves = min(rated.line.split(), solver.solve(deal(rated.number), FOR_PAR).moves, key=len)
    return replace(rated, line=" ".join(moves))


def _fewest_cells(solver: Searching, number: int) -> int:
    cells = len(CELLS)
    while cells and solver.solve(deal(number, cells - 1), WITH_FEWER_CELLS).verdict == "solved":
        cells -= 1
    return cells


def _covering_aces(board: Board) -> int:
    return sum(
        depth
        for column in board.columns
        for depth, card in enumerate(reversed(column))
        if RANK[card] == 1
    )
