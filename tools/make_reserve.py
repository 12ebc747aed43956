"""Writes `games/solver/reserve.txt`: random deals that the solver has won."""

import textwrap

from games.solver.dealing import (
    COMMON_DEALS,
    RESERVE_CELLS,
    RESERVE_FILE,
    UNGUESSABLE_DEALS,
    random_winnable,
)
from games.solver.search import Solver

DEALS = 300

if __name__ == "__main__":
    solver = Solver()
    numbers = sorted(
        random_winnable(solver, RESERVE_CELLS, among)
        for among in (COMMON_DEALS, UNGUESSABLE_DEALS)
        for _ in range(DEALS)
    )
    RESERVE_FILE.write_text(textwrap.fill(" ".join(map(str, numbers)), 100) + "\n")
