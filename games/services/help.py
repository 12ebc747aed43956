from django.db import transaction
from django.db.models import OuterRef, Subquery

from games.models import GameSummary, Help, StoredEvent
from games.rules.board import Board
from games.services import chores, storage
from games.services.contests.secrecy import refuse_during_attempt
from games.store.projection import lock_players
from games.store.times import as_datetime, now_ms


def note_help(player_id: int, layout: Board, watched: str = "") -> None:
    """Call before the help is shown: a hint, a review, or another player's game."""
    refuse_during_attempt(player_id, layout)
    key = layout.fingerprint()
    if Help.objects.filter(player=player_id, layout=key, watched=watched).exists():
        return
    storage.spend(player_id, storage.HELP)
    with transaction.atomic():
        lock_players([player_id])
        now = now_ms()
        first = Help(player_id=player_id, layout=key, watched=watched, at=as_datetime(now))
        Help.objects.bulk_create([first], ignore_conflicts=True)
        # A win in this same instant may have been listed a moment too soon.
        ends = StoredEvent.objects.filter(game=OuterRef("game")).order_by("-seq").values("at")[:1]
        wins = GameSummary.objects.filter(owner=player_id, layout=key, outcome="won", origin="solo")
        if wins.alias(end=Subquery(ends)).filter(end__gte=now).exists():
            chores.regrade([player_id])
