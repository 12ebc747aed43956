"""Seals, which keep the solver off a deal that the server drew until its contest is over.

A ladder deal is sealed until its game ends.

A mark is a number that stands for how one column begins. A sealed deal's marks are stored, so
that a pasted position of it can be recognised.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from contests.kinds import LONGEST_GRACE
from contests.models import Contest, Rung, SealMark
from contests.phases import LONGEST_RACE, deadline_of, is_over, not_over, surely_over_if_closed_by
from games.domain.events import Dealt
from games.errors import Forbidden
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.kinship import comes_from, marks, marks_in_common
from games.solver.dealing import UNGUESSABLE_DEALS
from games.store.prepared import prepared

MARKS_FORGOTTEN_A_STEP = 500


def is_sealed(contest: Contest) -> bool:
    return not contest.deal_was_chosen and not is_over(contest)


def possibly_sealed() -> QuerySet[Contest]:
    """Every sealed contest, and some that ended lately. It is a cheap filter before `is_sealed`."""
    return _drawn(surely_over_if_closed_by())


def sealed_deals() -> QuerySet[Any, Any]:
    """The sealed deals' numbers, as a subquery. Lists omit their games, which show how to win."""
    return not_over().filter(deal_was_chosen=False).values("deal")


def refuse_if_sealed(dealt: Dealt) -> None:
    """Refuses if a game's cards come from a sealed deal. Call it before asking the solver."""
    terms = dealt.policy.contest
    number = terms.sealed_deal if terms else dealt.deal
    for each in [number] if number else _drawn_deals_behind(dealt.layout):
        refuse_sealed_number(each)


def refuse_sealed_number(number: int) -> None:
    if number in UNGUESSABLE_DEALS and _open_rungs_of(number):
        raise Forbidden(
            "no_assistance",
            "This deal is being played on the ladder. Hints and reviews of it open when that "
            "game is over.",
        )
    if end := sealed_until(number):
        raise Forbidden(
            "no_assistance",
            "This deal is in a contest that is still open. Hints and reviews of it open when "
            f"that is over: by {end:%H:%M} UTC on {end.day} {end:%B}.",
        )


def sealed_until(number: int) -> datetime | None:
    """When the deal's seal comes off at the latest. None if it has none."""
    drawn = (Contest.objects.get(pk=pk) for [pk] in _drawn_for(number, surely_over_if_closed_by()))
    return max((deadline_of(each) for each in drawn if is_sealed(each)), default=None)


@transaction.atomic
def store_contest(contest: Contest) -> None:
    """Saves a new contest, and seals a drawn deal. Raises `IntegrityError` if its id is taken."""
    contest.save(force_insert=True)
    if not contest.deal_was_chosen:
        _mark(contest)


def seal_rung(game_id: str, number: int) -> None:
    rows = [SealMark(mark=each, deal=number, game_id=game_id) for each in marks(deal(number))]
    SealMark.objects.bulk_create(rows, ignore_conflicts=True)


def unseal_rung(game_id: str) -> None:
    """Deletes the marks of a ladder game that has ended. They seal nothing, but take room."""
    SealMark.objects.filter(game=game_id).delete()


def forget_old_marks() -> bool:
    """Deletes some marks of contests that are over. False if there were none."""
    old = SealMark.objects.filter(until__lt=timezone.now())
    some = list(old.values_list("pk", flat=True)[:MARKS_FORGOTTEN_A_STEP])
    return bool(some and SealMark.objects.filter(pk__in=some).delete())


def audit_marks(*, repair: bool) -> list[str]:
    """A sentence for each sealed deal whose marks are missing. `repair` also restores them."""
    wrong = []
    for contest in list(possibly_sealed()):
        if _lacks_marks(contest.deal) and is_sealed(contest):
            wrong.append(f"Contest {contest.pk} differs in {SealMark._meta.db_table}.")
            if repair:
                _mark(contest)
    for game_id, number in list(open_rungs().values_list("game", "deal")):
        if _lacks_marks(number) and _open_rungs_of(number):
            wrong.append(f"Game {game_id} differs in {SealMark._meta.db_table}.")
            if repair:
                seal_rung(game_id, number)
    return wrong


def open_rungs() -> QuerySet[Rung]:
    return Rung.objects.filter(game__summary__outcome="")


@prepared
def _open_rungs_of(number: int) -> QuerySet[Any, Any]:
    return open_rungs().filter(deal=number).values_list("pk")


def _lacks_marks(number: int) -> bool:
    wanted = marks(deal(number))
    return SealMark.objects.filter(mark__in=wanted, deal=number).count() != len(wanted)


def _mark(contest: Contest) -> None:
    # A race may start just as its lobby closes, and so end that much later.
    until = contest.closes_at + LONGEST_GRACE + LONGEST_RACE
    rows = [
        SealMark(mark=each, deal=contest.deal, until=until) for each in marks(deal(contest.deal))
    ]
    SealMark.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["mark", "deal"], update_fields=["until"]
    )


def _drawn_deals_behind(position: Board) -> Iterator[int]:
    if least := marks_in_common(position):
        for [number] in _marked(sorted(marks(position)), least):
            if comes_from(position, deal(number)):
                yield number


@prepared
def _marked(some: list[int], least: int) -> QuerySet[Any, Any]:
    counted = SealMark.objects.filter(mark__in=some).values("deal").annotate(count=Count("*"))
    return counted.filter(count__gte=least).values_list("deal")


@prepared
def _drawn_for(number: int, closed_after: datetime) -> QuerySet[Any, Any]:
    return _drawn(closed_after).filter(deal=number).values_list("pk")


def _drawn(closed_after: datetime) -> QuerySet[Contest]:
    return Contest.objects.filter(closes_at__gt=closed_after, deal_was_chosen=False)
