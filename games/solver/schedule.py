"""The order in which searches are tried. Many short, unlike ones beat one long one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from games.solver.kernels.attempts import GROWTH
from games.solver.kernels.prover import MOST_STEPS
from games.solver.kernels.records import PROOF, SCHEDULE
from games.solver.workspace import Pass, load_passes

_PASSES = load_passes()
ROOMY, TIGHT, SHORT = _PASSES["roomy"], _PASSES["tight"], _PASSES["short"][0]
# These two send home only safe cards, so given room they find any win that there is.
CAREFUL = [TIGHT[-1], ROOMY[-1]]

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


def _packed(attempts: Iterable[Attempt]) -> Any:
    """Returns a schedule as the kernels read it: an array of one record."""
    weights = [each.weights for each in (*ROOMY, *TIGHT, SHORT)]
    indexes = {id(None): PROOF} | {id(each): index for index, each in enumerate(weights)}
    rows = [(each.steps, indexes[id(each.weights)], each.width) for each in attempts]
    schedule = np.zeros(1, SCHEDULE)
    schedule["weights"][0, : len(weights)] = np.concatenate(weights)
    schedule["attempts"][0, : len(rows)] = rows
    schedule["attempt_count"] = len(rows)
    schedule["shortening_weights"] = indexes[id(SHORT.weights)]
    return schedule


# By number of cells. Each begins with the passes that were tuned for it.
SCHEDULES = [
    _packed([Attempt(1700), *_attempts(TIGHT + ROOMY)]),  # with no cells, most deals are soon lost
    *[_packed(_attempts(TIGHT + ROOMY))] * 3,
    _packed(_attempts(ROOMY + TIGHT)),
]
# A glance is one short search, for the best-looking position nearby.
GLANCE = _packed([Attempt(CAREFUL[0].steps, CAREFUL[0].weights)])
