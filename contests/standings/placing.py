"""The order of a contest's entrants."""

from collections.abc import Collection
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When, Window
from django.db.models.functions import RowNumber

from contests.models import Contest, Entry
from contests.phases import open_attempts
from leaderboard.grades import listing
from leaderboard.models import Result, Ruling

# The entry's id breaks the last tie, so that even two finishes in one millisecond keep one order.
ENTRY = "entry_id"


def standing_results(contest_ids: list[str]) -> QuerySet[Result]:
    """The results in these contests, without those of attempts that signing in displaced."""
    displaced = Entry.objects.filter(stands=False, game__isnull=False).values("game")
    # SQLite uses the partial index only if the query repeats its condition.
    results = Result.with_contests.filter(contest__in=contest_ids, contest__gt="")
    return results.exclude(pk__in=displaced.filter(contest__in=contest_ids))


def is_struck() -> Exists:
    return Exists(Ruling.objects.filter(pk=OuterRef("pk"), verdict=Ruling.Verdict.STRUCK))


def placed(contest: Contest) -> QuerySet[Any]:
    """The wins that have a rank, best first, each with its `entry_id`."""
    return _with_entries(_wins(contest)).order_by(*_order(contest))


def ranks_from(contest: Contest, start: int, count: int) -> dict[int, int | None]:
    """The rank of each entry's id, for `count` winners after the first `start`."""
    figures, wins = contest.traits.order, placed(contest)
    # Looking up entries is the slow part, so the wins behind the page are left out first.
    for last in _wins(contest).order_by(*figures).values(*figures)[start + count :][:1]:
        wins = wins.filter(_ahead_of(last) | Q(**last))
    entry_ids = wins.values_list(ENTRY, flat=True)[start : start + count]
    return {entry_id: rank for rank, entry_id in enumerate(entry_ids, start + 1)}


def ranks_of(contest: Contest, entry_ids: Collection[int]) -> dict[int, int | None]:
    """The rank of each of these entries, or None. One pass over the wins finds them all."""
    if len(entry_ids) == 1:  # counting those ahead is quicker than sorting them
        return {each: _rank_of(contest, each) for each in entry_ids}
    numbered = placed(contest).annotate(rank=Window(RowNumber(), order_by=_order(contest)))
    # No rank is 0. Naming `rank` makes the filter apply after the numbering, and not before it.
    wanted = numbered.order_by().filter(Q(rank=0) | Q(entry_id__in=entry_ids))
    return dict.fromkeys(entry_ids) | dict(wanted.values_list(ENTRY, "rank"))


def others_from(contest: Contest, start: int, count: int) -> list[int]:
    """The ids of some entries that have no rank: finishers by cards home, then the rest."""
    unplaced = _with_entries(_judged(contest).exclude(won=True, status="listed"))
    by_cards, end = unplaced.order_by("-cards_home", ENTRY), start + count
    entry_ids = list(by_cards.values_list(ENTRY, flat=True)[:end])
    if len(entry_ids) < end:
        is_unfinished = Q(game=None) | Q(game__in=open_attempts().values("pk"))
        rest = Entry.objects.filter(is_unfinished, contest=contest.pk, stands=True).order_by("pk")
        entry_ids += rest.values_list("pk", flat=True)[: end - len(entry_ids)]
    return entry_ids[start:]


def _judged(contest: Contest) -> QuerySet[Any]:
    """The contest's results, with a `status` that is "listed" if nothing keeps a win unranked."""
    unless_struck = Case(When(is_struck(), then=Value("struck")), default=Value("listed"))
    status = listing() if contest.traits.is_moderated else unless_struck
    return standing_results([contest.pk]).alias(status=status)


def _wins(contest: Contest) -> QuerySet[Any]:
    return _judged(contest).filter(won=True, status="listed")


def _with_entries(results: QuerySet[Any]) -> QuerySet[Any]:
    """A join would go through the table of games, and take several times as long."""
    entry = Entry.objects.filter(game=OuterRef("pk")).values("pk")
    annotated: QuerySet[Any] = results.annotate(entry_id=Subquery(entry))
    return annotated


def _rank_of(contest: Contest, entry_id: int) -> int | None:
    game = Entry.objects.filter(pk=entry_id).values("game")[:1]
    if not (own := _wins(contest).filter(pk=game).values(*contest.traits.order).first()):
        return None
    level = placed(contest).filter(**own, entry_id__lt=entry_id)
    return _wins(contest).filter(_ahead_of(own)).count() + level.count() + 1


def _ahead_of(figures: dict[str, int]) -> Q:
    ahead, level = Q(), Q()
    for field, value in figures.items():
        ahead |= level & Q(**{f"{field}__lt": value})
        level &= Q(**{field: value})
    return ahead


def _order(contest: Contest) -> tuple[str, ...]:
    return *contest.traits.order, ENTRY
