"""Reads games' events from the database."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import msgspec
from django.db import connection
from django.db.models import OuterRef, QuerySet, Subquery

from games.domain.events import Record
from games.models import Game, StoredEvent
from games.store import codec
from games.store.prepared import prepared

# Every open socket's game is checked every few seconds. As one JSON parameter, with no row for a
# game that is up to date, that leaves the interpreter lock to the moves.
_LATEST = f"(SELECT MAX(seq) FROM {StoredEvent._meta.db_table} WHERE game_id = known.key)"
_PAST = {
    vendor: f"SELECT key, {_LATEST} FROM {pairs} AS known WHERE {_LATEST} > CAST(value AS integer)"
    for vendor, pairs in [("sqlite", "json_each(%s)"), ("postgresql", "json_each_text(%s::json)")]
}


def read_records(game_id: str, after: int = 0, limit: int | None = None) -> list[Record]:
    return [codec.decode(row) for row in _events_after(game_id, after, limit=limit)]


def read_rows(game_ids: Iterable[str]) -> dict[str, list[codec.Row]]:
    """Reads many games' events in one query, undecoded so that a broken one stops no other."""
    events = StoredEvent.objects.filter(game_id__in=game_ids).order_by("game_id", "seq")
    rows = events.values_list(*codec.COLUMNS)
    return {game_id: list(stream) for game_id, stream in groupby(rows, key=lambda row: row[0])}


def latest_versions(game_ids: Iterable[str]) -> dict[str, int]:
    last = StoredEvent.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", Subquery(last)))


def games_past(versions: dict[str, int]) -> dict[str, int]:
    """Finds which of these games have events after the given version, each with its latest."""
    with connection.cursor() as cursor:
        cursor.execute(_PAST[connection.vendor], [msgspec.json.encode(versions).decode()])
        return dict(cursor.fetchall())


@prepared
def _events_after(game_id: str, seq: int, *, limit: int | None) -> QuerySet[Any, Any]:
    events = StoredEvent.objects.filter(game=game_id, seq__gt=seq).order_by("seq")
    return events.values_list(*codec.COLUMNS)[:limit]
