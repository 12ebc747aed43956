"""Judges a move that a viewer tries in a review."""

from collections.abc import Sequence
from functools import partial, reduce

from accounts.fair_use import limits
from games.errors import NotFound, within
from games.help.permission import admit_to_verdicts
from games.jobs.solver_lanes import QUICK
from games.play.from_threads import on_the_loop
from games.rules.moves import apply, play, resolve
from games.rules.notation import parse_move
from games.solver.second_try import MoveVerdict, judge


def judge_try(
    game_id: str, viewer_id: int | None, who: object, after: int, moves: Sequence[str]
) -> MoveVerdict:
    """Plays `moves` after the game's first `after` moves, and judges the last of them."""
    within(limits.TRIES, who)
    state = admit_to_verdicts(game_id, viewer_id)
    if after > state.moves:
        raise NotFound("move")
    before = play(reduce(apply, state.steps[:after], state.dealt.layout), moves[:-1])
    move = resolve(before, parse_move(moves[-1])).text
    return on_the_loop(partial(QUICK.run, who, judge, before, move))
