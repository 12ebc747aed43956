"""The order in which searches are tried. Many short, unlike ones beat one long one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from games.solver.kernels.prover import MOST_STEPS
from games.solver.workspace import Pass, load_passes

_PASSES = load_passes()
ROOMY, TIGHT, SHORT = _PASSES["roomy"], _PASSES["tight"], _PASSES["short"][0]
# These two send home only safe cards, so given room they find any win that there is.
CAREFUL = [TIGHT[-1], ROOMY[-1]]

GROWTH = 4
ROUNDS = 5  # by the last, each search fills the workspace
FIRST_STEPS = 2300
FIRST_WIDTH = 50
# Enough for nearly every lost position of real play, with a table that stays near the processor.
FIRST_PROOF = 110_000


class Attempt(NamedTuple):
    steps: int
    weights: Any = None  # None for a proof
    width: int = 0  # of a beam; 0 for best-first


def _attempts(passes: list[Pass]) -> Iterator[Attempt]:
    yield from (Attempt(each.steps, each.weights) for each in passes)
    for turn in range(ROUNDS):
        scale = GROWTH**turn
        for each in passes if turn else [SHORT, TIGHT[0]]:
            yield Attempt(2 * FIRST_STEPS * scale, each.weights, FIRST_WIDTH * scale)
        for each in passes if turn else CAREFUL:
            yield Attempt(FIRST_STEPS * scale * (1 if turn else 2), each.weights)
        if FIRST_PROOF * scale // GROWTH < MOST_STEPS:
            yield Attempt(FIRST_PROOF * scale)


# By number of cells. Each begins with the passes that were tuned for it.
SCHEDULES = [list(_attempts(TIGHT + ROOMY))] * 4 + [list(_attempts(ROOMY + TIGHT))]
