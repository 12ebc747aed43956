"""Counts the wins in a row that end with a given game."""

from datetime import datetime
from itertools import takewhile
from typing import Any

from django.db.models import DateTimeField, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.store.prepared import prepared
from leaderboard.models import Result


def streak_at(result: Result, player_id: int) -> int:
    """The player's streak at this game's difficulty, as it stood when the game ended."""
    if not result.won:
        return 0
    rows = _since_last_loss(player_id, result.difficulty, result.finished_at, result.pk)
    return sum(1 for _ in takewhile(lambda row: row[0], rows))


@prepared
def _since_last_loss(
    player_id: int, difficulty: str, moment: datetime, game_id: str
) -> QuerySet[Any, Any]:
    """Whether each game was won, latest first. Ties are ordered by id, as in the records."""
    so_far = Result.objects.filter(
        Q(finished_at__lt=moment) | Q(finished_at=moment, pk__lte=game_id),
        owner=player_id,
        difficulty=difficulty,
    ).order_by("-finished_at", "-pk")
    last_loss = Subquery(so_far.filter(won=False).values("finished_at")[:1])
    start = Coalesce(last_loss, "finished_at", output_field=DateTimeField())
    return so_far.filter(finished_at__gte=start).values_list("won")
