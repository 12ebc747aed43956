"""Who may have the solver's verdicts on a game. Reviews and the analysis board share the rules."""

from games import hooks
from games.domain.events import Dealt
from games.domain.evolve import fold
from games.domain.state import State
from games.errors import Forbidden
from games.models import GameSummary
from games.play.help_log import record_help
from games.play.visibility import look_at
from games.store.read import read_records


def admit_to_verdicts(game_id: str, viewer_id: int | None) -> State:
    """Notes the help and returns the game as it stands, or raises `Forbidden`."""
    game = look_at(game_id, viewer_id)
    state = game.state
    _check(state.dealt, viewer_id, owner_id=game.owner_id, is_over=bool(state.outcome))
    if viewer_id:
        record_help(viewer_id, state.dealt.layout)
    return state


def may_have_verdicts(summary: GameSummary, viewer_id: int | None) -> bool:
    """Whether to offer verdicts to a viewer who may see the game. It notes no help."""
    if not (first := read_records(summary.pk, limit=1)):
        return False
    try:
        _check(
            fold(first).dealt, viewer_id, owner_id=summary.owner_id, is_over=bool(summary.outcome)
        )
    except Forbidden:
        return False
    return True


def _check(dealt: Dealt, viewer_id: int | None, *, owner_id: int, is_over: bool) -> None:
    if not is_over and viewer_id != owner_id:
        raise Forbidden("game_not_over", "Until a game is over, only its player may review it.")
    hooks.seals().refuse_if_sealed(dealt)
    if viewer_id:
        hooks.refuse_during_attempt(viewer_id, dealt.layout)
