"""Reads games' events from the database."""

from collections.abc import Iterable
from itertools import groupby

from django.db.models import OuterRef, Subquery

from games.domain.events import Record
from games.models import Game, StoredEvent
from games.store import codec


def read_records(game_id: str, after: int = 0, limit: int | None = None) -> list[Record]:
    rows = StoredEvent.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")
    return [codec.decode(row) for row in rows.values_list(*codec.COLUMNS)[:limit]]


def read_rows(game_ids: Iterable[str]) -> dict[str, list[codec.Row]]:
    """Reads many games' events in one query, undecoded so that a broken one stops no other."""
    events = StoredEvent.objects.filter(game_id__in=game_ids).order_by("game_id", "seq")
    rows = events.values_list(*codec.COLUMNS)
    return {game_id: list(stream) for game_id, stream in groupby(rows, key=lambda row: row[0])}


def latest_versions(game_ids: Iterable[str]) -> dict[str, int]:
    last = StoredEvent.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", Subquery(last)))
