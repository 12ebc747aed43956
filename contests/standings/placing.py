"""The order of a contest's winners."""

from django.db.models import Q, QuerySet

from contests.models import Contest
from leaderboard.grades import graded
from leaderboard.models import Result, Ruling

# The entry's id breaks the last tie, so that even two finishes in one millisecond keep one order.
ENTRY = "game__entry__id"


def placed(contest: Contest) -> QuerySet[Result]:
    """The wins that have a rank, best first."""
    # SQLite uses the partial index only if the query repeats its condition.
    results = Result.with_contests.filter(contest=contest.pk, contest__gt="")
    wins = results.filter(won=True, game__entry__stands=True).order_by(*_order(contest))
    if contest.traits.is_moderated:
        return graded(wins).filter(listing="listed")
    return wins.exclude(game__ruling__verdict=Ruling.Verdict.STRUCK)


def ranks_from(contest: Contest, start: int, count: int) -> dict[int, int | None]:
    """The rank of each entry's id, for `count` winners after the first `start`."""
    entry_ids = placed(contest).values_list(ENTRY, flat=True)[start : start + count]
    return {entry_id: rank for rank, entry_id in enumerate(entry_ids, start + 1)}


def rank_of(contest: Contest, game_id: str | None) -> int | None:
    own = placed(contest).filter(pk=game_id).values(*_order(contest)).first()
    if not own:
        return None
    ahead, level = Q(), Q()
    for field, value in own.items():
        ahead |= level & Q(**{f"{field}__lt": value})
        level &= Q(**{field: value})
    return placed(contest).filter(ahead).count() + 1


def _order(contest: Contest) -> tuple[str, ...]:
    return *contest.traits.order, ENTRY
