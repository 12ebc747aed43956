"""Finds deals that can be won, and says whether a given deal can be."""

import secrets
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from accounts.fair_use import limits
from games import hooks
from games.domain.difficulties import Difficulty
from games.errors import Unavailable, within
from games.jobs.solver_lanes import DEEP, QUICK
from games.play.from_threads import on_the_loop
from games.rules.deals import deal
from games.solver import dealing

_known: LRUCache[tuple[int, int], bool | None] = LRUCache(10_000)


def winnable_deal(
    difficulty: Difficulty, player_id: int, among: range = dealing.COMMON_DEALS
) -> int:
    """Draws a winnable deal. While the solver is compiling or busy, it takes one from a list."""
    QUICK.process.start()
    if QUICK.process.is_ready:
        with suppress(Unavailable):
            return on_the_loop(
                partial(QUICK.run, player_id, dealing.random_winnable, difficulty.cells, among)
            )
    reserve = dealing.reserve(difficulty.cells)
    return secrets.choice([number for number in reserve if number in among])


def is_winnable(number: int, difficulty: Difficulty, who: object) -> bool | None:
    """Whether the deal can be won. None if even a deep search cannot tell."""
    within(limits.DEAL_CHECKS, who)
    hooks.seals().refuse_sealed_number(number)
    key, board = (number, difficulty.cells), deal(number, difficulty.cells)

    async def check() -> bool | None:
        if key not in _known:
            winnable = await QUICK.run(who, dealing.is_winnable, board, dealing.DEALING)
            if winnable is None:
                winnable = await DEEP.run(who, dealing.is_winnable, board, dealing.THOROUGH)
            _known[key] = winnable
        return _known[key]

    return on_the_loop(check)
