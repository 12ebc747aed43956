"""Reads a player's latest finished games with their studies, and asks for the missing ones."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.fair_use import limits
from accounts.fair_use.callers import current_caller
from accounts.fair_use.counting import FixedWindows
from games import storage
from games.jobs import claims
from games.models import GameSummary
from games.store.prepared import prepared
from games.store.threads import write_between_moves
from training.models import Study

Ending = Study.Ending

GAMES_STUDIED = 200
ORIGINS_STUDIED = "solo", "contest", "ladder"
PUT_OFF_FOR = timedelta(minutes=10)
# Bytes on SQLite, indexes included.
STUDY_SIZE = 250

# The address that has lately asked for the least goes first, so nobody waits behind a flood.
_games_asked = FixedWindows(seconds=3600)


class LatestGame(NamedTuple):
    """A finished game. The fields from `ending` on are its study's, and None if it has none."""

    id: str
    layout: int
    difficulty: str
    origin: str
    ending: str | None = None
    asked_at: datetime | None = None
    rating: float | None = None
    hinted: bool | None = None
    over_par: int | None = None
    fatal_move: int | None = None
    theme: str | None = None
    batch: str | None = None

    @property
    def is_waiting(self) -> bool:
        return self.ending == Ending.WAITING

    @property
    def is_studied(self) -> bool:
        return self.ending not in (None, Ending.WAITING, Ending.PUT_OFF)

    @property
    def is_lost(self) -> bool:
        return self.is_studied and self.ending != Ending.WON


def latest_games(player_id: int) -> list[LatestGame]:
    """Lists them oldest first."""
    return [LatestGame(*row) for row in reversed(_latest(player_id))]


def ask_for_studies(player_id: int) -> list[LatestGame]:
    """Queues the latest games that need studying, as far as the limits allow. Returns them all."""
    games, now = latest_games(player_id), timezone.now()
    address = current_caller().address or str(player_id)
    due = [game.id for game in reversed(games) if _is_due(game, now)]
    if not (due and storage.has_room(player_id)):
        return games
    if not (allowed := list(takewhile(lambda _: limits.STUDIES.allows(address), due))):
        return games
    storage.count_stored(player_id, STUDY_SIZE * len(allowed))
    rows = [Study(game_id=pk, asked_at=now, place=_games_asked.add(address)) for pk in allowed]
    write_between_moves(partial(_queue, rows))
    claims.wake_worker()
    return latest_games(player_id)


def _is_due(game: LatestGame, now: datetime) -> bool:
    if not game.asked_at:
        return True
    return game.ending == Ending.PUT_OFF and game.asked_at + PUT_OFF_FOR <= now


def _queue(rows: Sequence[Study]) -> None:
    game_ids = [row.pk for row in rows]
    Study.objects.filter(pk__in=game_ids, ending=Ending.PUT_OFF).delete()
    Study.objects.bulk_create(rows, ignore_conflicts=True)


@prepared
def _latest(player_id: int) -> QuerySet[Any, Any]:
    games = GameSummary.objects.filter(owner=player_id, counts=True, origin__in=ORIGINS_STUDIED)
    findings = [f"game__study__{name}" for name in LatestGame._fields[4:]]
    rows = games.order_by("-started_at", "-game")
    return rows.values_list("game", "layout", "difficulty", "origin", *findings)[:GAMES_STUDIED]
