"""Lists public games that are worth watching. Each list reads only a short part of an index."""

from datetime import datetime

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone
from msgspec import Struct

from curation.models import RatedDeal
from games import hooks
from games.domain.difficulties import DIFFICULTIES, RATED
from games.models import GameSummary
from games.play.visibility import shows_games
from leaderboard.best_wins import bring_up_to_date
from leaderboard.definitions import Leaderboard, Metric, metrics_of
from leaderboard.grades import Grade, graded, not_withheld
from leaderboard.models import BestWin, Result, Ruling
from leaderboard.ranking import ORDER

RECENT_SHOWN = 30
AT_PAR_SHOWN = 6
SHOWN_OF_A_PLAYER = 10
GAMES_SEARCHED_OF_A_PLAYER = 200
# Par is in another table, so no index can find the wins that match it.
RESULTS_SEARCHED_FOR_PAR = 2000


class Finished(Struct):
    """A finished game in one of these lists. `player` is None for a guest."""

    id: str
    player: str | None
    difficulty: str
    deal: int | None
    won: bool
    moves: int
    elapsed_ms: int
    score: int | None
    finished_at: datetime


def recent() -> list[Finished]:
    unmoderated = _public().filter(owner__ban=None)
    unmoderated = unmoderated.exclude(game__ruling__verdict=Ruling.Verdict.STRUCK)
    return _described(unmoderated.order_by("-finished_at")[:RECENT_SHOWN])


def recent_of(player_id: int) -> list[Finished]:
    """Finds one player's latest public games, without the wins that are held or struck."""
    theirs = GameSummary.objects.filter(owner=player_id).order_by("-started_at")
    latest = list(theirs.values_list("pk", flat=True)[:GAMES_SEARCHED_OF_A_PLAYER])
    shown = not_withheld(_public().filter(pk__in=latest))
    return _described(shown.order_by("-finished_at")[:SHOWN_OF_A_PLAYER])


def best_of_the_week() -> list[tuple[Metric, Finished]]:
    """Finds the best public clean win on each of this week's leaderboards."""
    bring_up_to_date()
    now = timezone.now()
    best_wins = BestWin.objects.filter(shows_games("player"), best_of_clean=True)
    leading = best_wins.order_by(*ORDER).values_list("result", flat=True)
    leaders = [
        (by, leading.filter(board=Leaderboard(key, by, "week").name(now)).first())
        for key, difficulty in DIFFICULTIES.items()
        for by in metrics_of(difficulty)
    ]
    results = _public().filter(pk__in=[game_id for _, game_id in leaders])
    games = {game.id: game for game in _described(results)}
    return [(by, games[game_id]) for by, game_id in leaders if game_id in games]


def at_or_under_par() -> list[tuple[int, Finished]]:
    """Finds the latest clean wins that took no more moves than par, each with that par."""
    latest = Result.objects.order_by("-finished_at").values("pk")[:RESULTS_SEARCHED_FOR_PAR]
    par = Subquery(RatedDeal.objects.filter(number=OuterRef("deal")).values("par"))
    wins = Result.objects.filter(pk__in=latest, won=True, hints=0, difficulty__in=RATED)
    pars = dict(wins.annotate(par=par).filter(moves__lte=F("par")).values_list("pk", "par"))
    earned = graded(_public().filter(pk__in=pars)).filter(
        grade__gte=Grade.clean, listing__in=("listed", "guest")
    )
    games = _described(earned.order_by("-finished_at")[:AT_PAR_SHOWN])
    return [(pars[game.id], game) for game in games]


def _public() -> QuerySet[Result]:
    return Result.objects.filter(shows_games("owner"), uploaded_at=None).exclude(
        deal__in=hooks.seals().sealed_deals()
    )


def _described(results: QuerySet[Result]) -> list[Finished]:
    rows = results.values_list(
        *("pk", "owner__is_guest", "owner__username", "difficulty", "deal"),
        *("won", "moves", "elapsed_ms", "score", "finished_at"),
    )
    return [Finished(pk, None if is_guest else name, *rest) for pk, is_guest, name, *rest in rows]
