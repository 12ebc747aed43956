"""`freecell solve`."""

import time
from argparse import ArgumentParser
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from freecell_site.cli.ranges import (
    Answer,
    add_range_arguments,
    deal_range,
    print_answers,
    ready_solver,
)
from games.rules.board import CELLS
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.solver.outcomes import Budget, Outcome, budget_for, confirmed

if TYPE_CHECKING:
    from games.solver.search import Solver

# Replaying a win takes five times as long as finding it, so a longer run does it only if asked.
MOST_ALWAYS_REPLAYED = 1000
LONGEST_BUDGET_MS = 86_400_000

_WITHOUT_A_WIN = {
    "unsolvable": "unsolvable: every position that can be reached was examined",
    "unknown": "unknown: the budget ran out",
}


def add_arguments(parser: ArgumentParser) -> None:
    option = parser.add_argument
    option("--board", metavar="FILE", help="anything that the import page reads; - for stdin")
    option("--cells", type=int, choices=range(5), help="default: what the board says, or 4")
    option("--shortest", action="store_true", help="look for a short win")
    option("--budget-ms", type=int, metavar="N", help="the longest to search each deal")
    option(
        "--replay",
        action="store_true",
        help=f"check each win against the rules even with over {MOST_ALWAYS_REPLAYED:,} deals",
    )
    add_range_arguments(parser, nargs="*")


def handle(
    deals: list[str],
    board: str | None,
    cells: int | None,
    shortest: bool,
    budget_ms: int | None,
    replay: bool,
    json: bool,
    jobs: int | None,
) -> None:
    if bool(deals) == bool(board):
        raise BadInput("bad_request", "Give either deals, such as 617 or 1-1000, or --board FILE.")
    if budget_ms is not None and not 1 <= budget_ms <= LONGEST_BUDGET_MS:
        raise BadInput("bad_request", f"--budget-ms must be from 1 to {LONGEST_BUDGET_MS}.")
    budget = budget_for(budget_ms, shortest=shortest)
    if board:
        print(_solve_file(board, cells, budget, json))
        return
    ranges = [*map(deal_range, deals)]
    replay = replay or sum(map(len, ranges)) <= MOST_ALWAYS_REPLAYED
    answer = partial(_solve_deal, len(CELLS) if cells is None else cells, budget, replay, json)
    verdicts = print_answers("Solving", answer, ranges, jobs)
    if verdicts.total() > 1 and not json:
        print(", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items()))


def _solve_file(path: str, cells: int | None, budget: Budget, json: bool) -> str:
    from freecell_site.cli.board_file import position_in  # the readers are slow to import

    board, solver = position_in(path, cells), ready_solver()
    started = time.process_time()
    outcome = solver.search(board, budget)
    seconds = time.process_time() - started
    return _written(None, len(board.cells), confirmed(board, outcome), seconds, json)


def _solve_deal(
    cells: int, budget: Budget, replay: bool, json: bool, solver: "Solver", number: int
) -> Answer:
    started = time.process_time()
    outcome = solver.search_deal(number, cells, budget)
    seconds = time.process_time() - started
    if replay:
        confirmed(deal(number, cells), outcome)
    return outcome.verdict, _written(number, cells, outcome, seconds, json)


def _written(number: int | None, cells: int, outcome: Outcome, seconds: float, json: bool) -> str:
    verdict, moves = outcome.verdict, outcome.moves
    if json:
        cpu_ms = round(seconds * 1000, 4)
        fields = {"deal": number, "verdict": verdict, "moves": moves, "cpu_ms": cpu_ms}
        return msgspec.json.encode(fields).decode()
    finding = _WITHOUT_A_WIN.get(verdict) or f"solved in {len(moves)} moves: {' '.join(moves)}"
    if cells != len(CELLS):
        finding = f"with {cells} {'cell' if cells == 1 else 'cells'} {finding}"
    return f"Board {finding}" if number is None else f"Deal {number} {finding}"
