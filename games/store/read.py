"""Reads games' events from the database."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from games.domain.events import Record
from games.models import Game, StoredEvent
from games.store import codec
from games.store.prepared import prepared


def read_records(game_id: str, after: int = 0, limit: int | None = None) -> list[Record]:
    return [codec.decode(row) for row in _events_after(game_id, after, limit=limit)]


def read_rows(game_ids: Iterable[str]) -> dict[str, list[codec.Row]]:
    """Reads many games' events in one query, undecoded so that a broken one stops no other."""
    events = StoredEvent.objects.filter(game_id__in=game_ids).order_by("game_id", "seq")
    rows = events.values_list(*codec.COLUMNS)
    return {game_id: list(stream) for game_id, stream in groupby(rows, key=lambda row: row[0])}


def latest_versions(game_ids: Iterable[str]) -> dict[str, int]:
    return dict(_versions([*game_ids]))


@prepared
def _events_after(game_id: str, seq: int, *, limit: int | None) -> QuerySet[Any, Any]:
    events = StoredEvent.objects.filter(game=game_id, seq__gt=seq).order_by("seq")
    return events.values_list(*codec.COLUMNS)[:limit]


@prepared
def _versions(game_ids: list[str]) -> QuerySet[Any, Any]:
    last = StoredEvent.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    return Game.objects.filter(pk__in=game_ids).values_list("pk", Subquery(last))
