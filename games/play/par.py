"""Finds the par of a deal for a player who has won it.

Par is only a number, told after the win, so it does not count as help.
"""

from cachetools import LRUCache

from accounts.fair_use import limits
from games import hooks
from games.errors import Forbidden, NotFound, within
from games.jobs.solver_lanes import DEEP
from games.play.from_threads import current_game, on_the_loop
from games.rules.board import Board
from games.solver import review

_known: LRUCache[Board, int | None] = LRUCache(2_000)


def par_after_win(game_id: str, player_id: int) -> int | None:
    """The par that the game's review would give. None if the deal is sealed, or no win is found."""
    game = current_game(game_id)
    game.check_owner(player_id)
    dealt = game.state.dealt
    if game.state.outcome != "won" or dealt.policy.origin != "solo":
        raise NotFound("solo win of yours")
    try:
        hooks.seals().refuse_if_sealed(dealt)
    except Forbidden:
        return None
    if line := hooks.rated_deals().par_line(dealt):
        return len(line)

    async def search() -> int | None:
        if dealt.layout not in _known:
            within(limits.PARS, player_id)
            line = await DEEP.run(player_id, review.par_line, dealt.layout)
            _known[dealt.layout] = len(line) or None
        return _known[dealt.layout]

    return on_the_loop(search)
