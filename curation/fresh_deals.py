"""Draws a deal of a rated difficulty from outside its collection, for a contest."""

from curation.starter_collections import BANDS
from games.domain.difficulties import Difficulty
from games.jobs.solver_lanes import QUICK
from games.solver import dealing


async def fresh_rated_deal(difficulty: Difficulty, who: object) -> int:
    """As hard as the shipped collection's, but out of all the billions, so nobody can guess it."""
    # One candidate a job, so that it neither waits behind deep hints nor holds up quick ones.
    while not (number := await QUICK.run(who, dealing.try_for_band, *BANDS[difficulty.key])):
        pass
    return number
