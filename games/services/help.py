from django.db import transaction

from games.models import GameSummary, Help
from games.rules.board import Board
from games.services.contests.secrecy import refuse_during_attempt
from games.store.projection import lock_players, project_players
from games.store.times import as_datetime, now_ms


def note_help(player_id: int, layout: Board, watched: str = "") -> None:
    """Call before the help is shown: a hint, a review, or another player's game."""
    refuse_during_attempt(player_id, layout)
    key = layout.fingerprint()
    if Help.objects.filter(player=player_id, layout=key, watched=watched).exists():
        return
    with transaction.atomic():
        lock_players([player_id])
        first = Help(player_id=player_id, layout=key, watched=watched, at=as_datetime(now_ms()))
        Help.objects.bulk_create([first], ignore_conflicts=True)
        # A win in this same instant may have been listed a moment too soon.
        if GameSummary.objects.filter(owner=player_id, layout=key, outcome="won").exists():
            project_players([player_id])
