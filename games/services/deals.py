"""Which deals can be won."""

import secrets
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from accounts import limits
from games.domain.difficulties import Difficulty
from games.rules.deals import deal
from games.services.contests.seals import refuse_sealed_number
from games.services.errors import Unavailable, within
from games.services.play import on_the_loop
from games.services.shipped import BANDS
from games.services.solving import DEEP, QUICK
from games.solver import dealing

_known: LRUCache[tuple[int, int], bool | None] = LRUCache(10_000)


def winnable_deal(difficulty: Difficulty, player_id: int) -> int:
    """Never waits for the solver to compile."""
    QUICK.process.start()
    if QUICK.process.is_ready:
        with suppress(Unavailable):
            return on_the_loop(
                partial(QUICK.run, player_id, dealing.random_winnable, difficulty.cells)
            )
    return secrets.choice(dealing.reserve())


async def fresh_rated_deal(difficulty: Difficulty, who: object) -> int:
    """As hard as the shipped collection's, but out of all the billions, so nobody can guess it."""
    # One candidate a job, so that it neither waits behind deep hints nor holds up quick ones.
    while not (number := await QUICK.run(who, dealing.try_for_band, *BANDS[difficulty.key])):
        pass
    return number


def is_winnable(number: int, difficulty: Difficulty, who: object) -> bool | None:
    """None if even a deep search cannot tell."""
    within(limits.DEAL_CHECKS, who)
    refuse_sealed_number(number)
    key, board = (number, difficulty.cells), deal(number, difficulty.cells)

    async def check() -> bool | None:
        if key not in _known:
            winnable = await QUICK.run(who, dealing.is_winnable, board, dealing.DEALING)
            if winnable is None:
                winnable = await DEEP.run(who, dealing.is_winnable, board, dealing.THOROUGH)
            _known[key] = winnable
        return _known[key]

    return on_the_loop(check)
