"""Finds a player's ladder game, or deals their next."""

from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.fair_use import limits
from contests.ladder import stock
from contests.models import Rung
from contests.seals import seal_rung, unseal_rung
from games import storage
from games.domain.decide import ladder_opening
from games.domain.difficulties import WITH_CELLS
from games.domain.events import Record
from games.errors import NotFound, within
from games.play.from_threads import current_game
from games.play.starting import OpenedGame, set_aside
from games.store.append import create_game
from games.store.locks import lock_anyone
from games.store.prepared import prepared
from games.store.threads import write_between_moves
from games.store.times import now_ms

CELLS = range(len(WITH_CELLS))[::-1]


class LatestRung(NamedTuple):
    """The last game that a player was dealt on one ladder. `outcome` is empty while it is open."""

    game_id: str
    climb: str
    number: int
    outcome: str


def require_ladder(cells: int) -> None:
    if cells not in CELLS:
        raise NotFound("ladder")


def ladder_game(player_id: int, cells: int) -> OpenedGame:
    """The player's open ladder game. Only if they have none is the next one dealt."""
    within(limits.ENTRIES, player_id)
    set_aside(player_id)
    while not (waiting := open_game_of(player_id, cells)):
        storage.require_room(player_id)
        drawn = None if stock.has_spare(cells) else stock.draw_now(cells, player_id)
        if opened := write_between_moves(partial(_deal_next, player_id, cells, drawn)):
            storage.count_stored(player_id, storage.GAME + storage.RUNG)
            return opened
    return OpenedGame(waiting, current_game(waiting).state, is_new=False)


def open_game_of(player_id: int, cells: int) -> str | None:
    latest = latest_rung(player_id, cells)
    return latest.game_id if latest and not latest.outcome else None


def latest_rung(player_id: int, cells: int) -> LatestRung | None:
    return next((LatestRung(*row) for row in _latest(player_id, cells)), None)


@prepared
def _latest(player_id: int, cells: int) -> QuerySet[Any, Any]:
    latest = Rung.objects.filter(player=player_id, cells=cells, is_latest=True)
    return latest.values_list("game", "climb", "number", "game__summary__outcome")


@transaction.atomic
def _deal_next(player_id: int, cells: int, drawn: int | None) -> OpenedGame | None:
    """Returns None if another request has just dealt the game, or taken the last spare deal."""
    lock_anyone([player_id])
    last = latest_rung(player_id, cells)
    if (last and not last.outcome) or not (deal := drawn or stock.take_spare(cells)):
        return None
    if last:
        Rung.objects.filter(game=last.game_id).update(is_latest=False)
        unseal_rung(last.game_id)
    below = last if last and last.outcome == "won" else None
    number = below.number + 1 if below else 1
    dealt = ladder_opening(deal, WITH_CELLS[cells], number, holds_fast_wins=settings.RATE_LIMITS_ON)
    game, state = create_game(player_id, [Record(1, now_ms(), dealt)])
    Rung.objects.create(
        game=game,
        player_id=player_id,
        cells=cells,
        deal=deal,
        climb=below.climb if below else game.id,
        number=number,
        previous=last.game_id if last else "",
    )
    seal_rung(game.id, deal)
    return OpenedGame(game.id, state, is_new=True)
