"""Records that a player has had help with a deal, after which their wins of it are not clean."""

from typing import Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from games import hooks, storage
from games.jobs import chores
from games.models import GameSummary, Help, StoredEvent
from games.rules.board import Board
from games.store import rows
from games.store.locks import lock_players
from games.store.prepared import prepared
from games.store.times import as_datetime, now_ms


def note_help(player_id: int, layout: Board, watched: str = "") -> None:
    """Call before the help is shown: a hint, a review, or another player's game."""
    hooks.refuse_during_attempt(player_id, layout)
    record_help(player_id, layout, watched)


def record_help(player_id: int, layout: Board, watched: str = "") -> None:
    """Saves the help. The caller has checked that it is allowed."""
    key = layout.fingerprint()
    if _help_had(player_id, key, watched):
        return
    storage.spend(player_id, storage.HELP)
    with transaction.atomic():
        lock_players([player_id])
        now = now_ms()
        first = Help(player_id=player_id, layout=key, watched=watched, at=as_datetime(now))
        rows.insert([first], "skip")
        # A win in this same instant may have been listed a moment too soon.
        if _wins_since(player_id, key, now):
            chores.regrade([player_id])


def record_dated_help(player_id: int, layout: Board, at: int) -> None:
    """Saves a hint that a device gave earlier. It can move the first help back, never forward."""
    key, moment = layout.fingerprint(), as_datetime(at)
    which = {"player_id": player_id, "layout": key, "watched": Help.ON_DEVICE}
    if Help.objects.filter(**which, at__lte=moment).exists():
        return
    storage.spend(player_id, storage.HELP)
    with transaction.atomic():
        lock_players([player_id])
        rows.insert([Help(**which, at=moment)], "skip")
        Help.objects.filter(**which, at__gt=moment).update(at=moment)
        if _wins_since(player_id, key, at):
            chores.regrade([player_id])


@prepared
def _help_had(player_id: int, layout: int, watched: str) -> QuerySet[Any, Any]:
    return Help.objects.filter(player=player_id, layout=layout, watched=watched).values_list("pk")


@prepared
def _wins_since(player_id: int, layout: int, moment: int) -> QuerySet[Any, Any]:
    ends = StoredEvent.objects.filter(game=OuterRef("game")).order_by("-seq").values("at")[:1]
    wins = GameSummary.objects.filter(owner=player_id, layout=layout, outcome="won", origin="solo")
    return (
        wins.alias(end=Subquery(ends)).filter(end__gte=moment, uploaded_at=None).values_list("pk")
    )
