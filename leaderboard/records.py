"""Works out a player's own totals, bests and streaks from their results."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from msgspec import Struct

from curation.models import RatedDeal
from games.domain.difficulties import DIFFICULTIES
from games.store.prepared import prepared
from leaderboard.models import Result


class Records(Struct):
    played: int = 0
    won: int = 0
    best_moves: int | None = None
    best_elapsed_ms: int | None = None
    best_score: int | None = None
    hints: int = 0
    undos: int = 0
    streak: int = 0  # wins since the last loss
    best_streak: int = 0


def records_of(player_id: int) -> dict[str, Records]:
    return records_from(Result.objects.filter(owner_id=player_id))


def records_from(results: QuerySet[Result]) -> dict[str, Records]:
    records = _by_difficulty(_totals(results))
    in_order = results.order_by("finished_at", "pk").values_list("won", flat=True)
    for difficulty, each in records.items():
        if each.won:
            # A byte for each game, split at the losses, leaves the runs of wins.
            runs = bytes(list(in_order.filter(difficulty=difficulty))).split(b"\0")
            each.streak, each.best_streak = len(runs[-1]), max(map(len, runs))
    return records


def new_bests(result: Result, player_id: int) -> list[str]:
    """Names the figures in which this win beat all of the player's earlier wins."""
    if not result.won:
        return []
    before = _by_difficulty(_totals_before(player_id, result.finished_at))[result.difficulty]
    beaten = {
        "moves": before.best_moves is None or result.moves < before.best_moves,
        "time": before.best_elapsed_ms is None or result.elapsed_ms < before.best_elapsed_ms,
        "score": result.score is not None
        and (before.best_score is None or result.score > before.best_score),
    }
    return [figure for figure, is_best in beaten.items() if is_best]


def par_of(result: Result) -> int | None:
    if not (result.deal and DIFFICULTIES[result.difficulty].rated):
        return None
    return RatedDeal.objects.filter(pk=result.deal).values_list("par", flat=True).first()


@prepared
def _totals_before(player_id: int, moment: datetime) -> QuerySet[Any, Any]:
    return _totals(Result.objects.filter(owner=player_id, finished_at__lt=moment))


def _totals(results: QuerySet[Result]) -> QuerySet[Any, Any]:
    wins = Q(won=True)
    return results.values_list("difficulty").annotate(
        played=Count("pk"),
        wins=Count("pk", filter=wins),
        best_moves=Min("moves", filter=wins),
        best_time=Min("elapsed_ms", filter=wins),
        best_score=Max("score", filter=wins),
        all_hints=Sum("hints"),
        all_undos=Sum("undos"),
    )


def _by_difficulty(rows: Iterable[Sequence[Any]]) -> dict[str, Records]:
    return {key: Records() for key in DIFFICULTIES} | {key: Records(*row) for key, *row in rows}
