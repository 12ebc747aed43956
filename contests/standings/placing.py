"""The order of a contest's entrants."""

from collections.abc import Collection

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber

from contests.models import Contest, Entry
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


def ranks_of(contest: Contest, entry_ids: Collection[int]) -> dict[int, int | None]:
    """The rank of each of these entries, or None. One pass over the wins finds them all."""
    if len(entry_ids) == 1:  # counting those ahead is quicker than sorting them
        return {each: _rank_of(contest, each) for each in entry_ids}
    numbered = placed(contest).annotate(rank=Window(RowNumber(), order_by=_order(contest)))
    # No rank is 0. Naming `rank` makes the filter apply after the numbering, and not before it.
    wanted = numbered.order_by().filter(Q(rank=0) | Q(game__entry__id__in=entry_ids))
    return dict.fromkeys(entry_ids) | dict(wanted.values_list(ENTRY, "rank"))


def others_from(contest: Contest, start: int, count: int) -> list[int]:
    """The ids of some entries that have no rank: finishers by cards home, then the rest."""
    # PostgreSQL would turn a bare `Exists` into a join that compares every entry with every win.
    is_placed = When(Exists(placed(contest).filter(pk=OuterRef("game"))), then=True)
    entries = Entry.objects.filter(contest=contest.pk, stands=True)
    rest = entries.exclude(Case(is_placed, default=False))
    in_order = rest.order_by(F("game__result__cards_home").desc(nulls_last=True), "pk")
    return list(in_order.values_list("pk", flat=True)[start : start + count])


def _rank_of(contest: Contest, entry_id: int) -> int | None:
    game = Entry.objects.filter(pk=entry_id).values("game")[:1]
    own = placed(contest).filter(pk=game).values(*_order(contest)).first()
    if not own:
        return None
    ahead, level = Q(), Q()
    for field, value in own.items():
        ahead |= level & Q(**{f"{field}__lt": value})
        level &= Q(**{field: value})
    return placed(contest).filter(ahead).count() + 1


def _order(contest: Contest) -> tuple[str, ...]:
    return *contest.traits.order, ENTRY
