"""Draws a deal of a rated difficulty from outside its collection, for a contest."""

from curation.starter_collections import BANDS
from games.domain.difficulties import Difficulty
from games.jobs.solver_lanes import QUICK
from games.solver import dealing


async def fresh_rated_deal(difficulty: Difficulty, who: object) -> int:
    """A deal as hard as the starter collection's, out of all the billions, so none can guess it."""
    # One candidate a job, so that it neither waits behind deep hints nor holds up quick ones.
    while not (number := await QUICK.run(who, dealing.try_for_band, *BANDS[difficulty.key])):
        pass
    return number
