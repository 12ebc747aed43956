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
TWO_CELLS, ONE_CELL, NO_CELL = _PASSES["two_cells"], _PASSES["one_cell"], _PASSES["no_cell"]
# These two send home only safe cards, so given room they find any win that there is.
CAREFUL = [TIGHT[-1], ROOMY[-1]]

ROUNDS = 5  # by the last, each search fills the workspace
FIRST_STEPS = 2300
FIRST_WIDTH = 50
# Enough for nearly every lost position of real play, with a table that stays near the processor.
FIRST_PROOF = 110_000
# With few cells, many deals are lost and most of those have few positions, so proofs come early.
# Each of these sizes just fills a table.
TINY_PROOF, SMALL_PROOF = 1792, 14_336
SECOND_TRY = 6000  # steps for each pass, before the first large proof


class Attempt(NamedTuple):
    steps: int
    weights: Any = None  # None for a proof
    width: int = 0  # of a beam; 0 for best-first


def _attempts(passes: list[Pass]) -> Iterator[Attempt]:
    yield from (Attempt(each.steps, each.weights) for each in passes)
    yield from _rounds(passes)


def _attempts_with_few_cells(passes: list[Pass], tiny_proof_at: int) -> Iterator[Attempt]:
    opening = [Attempt(each.steps, each.weights) for each in passes]
    opening.insert(tiny_proof_at, Attempt(TINY_PROOF))
    yield from opening
    yield Attempt(SMALL_PROOF)
    yield from (Attempt(SECOND_TRY, each.weights) for each in passes[:-1])
    yield from _rounds(passes + TIGHT)


def _rounds(passes: list[Pass]) -> Iterator[Attempt]:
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
    weights, indexes = [SHORT.weights], {id(None): PROOF, id(SHORT.weights): 0}
    rows = []
    for each in attempts:
        if id(each.weights) not in indexes:
            indexes[id(each.weights)] = len(weights)
            weights.append(each.weights)
        rows.append((each.steps, indexes[id(each.weights)], each.width))
    schedule = np.zeros(1, SCHEDULE)
    schedule["weights"][0, : len(weights)] = np.concatenate(weights)
    schedule["attempts"][0, : len(rows)] = rows
    schedule["attempt_count"] = len(rows)
    schedule["shortening_weights"] = indexes[id(SHORT.weights)]
    return schedule


# By number of cells. Each begins with the passes that were tuned for it.
SCHEDULES = [
    _packed(_attempts_with_few_cells(NO_CELL, tiny_proof_at=0)),
    _packed(_attempts_with_few_cells(ONE_CELL, tiny_proof_at=0)),
    _packed(_attempts_with_few_cells(TWO_CELLS, tiny_proof_at=2)),
    _packed(_attempts(TIGHT + ROOMY)),
    _packed(_attempts(ROOMY + TIGHT)),
]
# A glance is one short search, for the best-looking position nearby.
GLANCE = _packed([Attempt(CAREFUL[0].steps, CAREFUL[0].weights)])
# This dismisses most deals with no cells while a winnable one is being drawn.
SHORT_PROOF = _packed([Attempt(TINY_PROOF)])
