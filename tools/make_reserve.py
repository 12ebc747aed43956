"""Writes `games/solver/reserve/`: for each number of cells, random deals that the solver won."""

import textwrap

from games.rules.board import CELLS
from games.solver.dealing import COMMON_DEALS, UNGUESSABLE_DEALS, random_winnable, reserve_file
from games.solver.search import Solver

DEALS = 300  # from each of the two ranges


def different_deals(solver: Solver, cells: int, among: range) -> list[int]:
    numbers: set[int] = set()
    while len(numbers) < DEALS:
        numbers.add(random_winnable(solver, cells, among))
    return sorted(numbers)


def main() -> None:
    solver = Solver()
    for cells in range(len(CELLS) + 1):
        numbers = [
            str(number)
            for among in (COMMON_DEALS, UNGUESSABLE_DEALS)
            for number in different_deals(solver, cells, among)
        ]
        reserve_file(cells).write_text(textwrap.fill(" ".join(numbers), 100) + "\n")


if __name__ == "__main__":
    main()
