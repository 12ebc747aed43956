"""Draws a deal of a rated difficulty from outside its collection, for a contest."""

from typing import Any

from curation.starter_collections import BANDS
from games.domain.difficulties import Difficulty
from games.jobs.solver_lanes import QUICK
from games.solver import dealing


def candidate_job(difficulty: Difficulty) -> tuple[Any, ...]:
    """A solver's job and its arguments. It gives an unguessable deal of the difficulty, or None."""
    if difficulty.rated:
        return dealing.try_for_band, *BANDS[difficulty.key]
    return dealing.random_winnable, difficulty.cells, dealing.UNGUESSABLE_DEALS


async def fresh_rated_deal(difficulty: Difficulty, who: object) -> int:
    """A deal as hard as the starter collection's, out of all the billions, so none can guess it."""
    # One candidate a job, so that it neither waits behind deep hints nor holds up quick ones.
    while not (number := await QUICK.run(who, *candidate_job(difficulty))):
        pass
    return int(number)
