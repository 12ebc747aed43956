"""A contest's phase and deadline. Both follow from the clock, so no job has to run on time."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from contests.kinds import KINDS, LONGEST_GRACE, keys_where
from contests.models import Contest, Entry
from games.models import GameSummary

Phase: TypeAlias = Literal["lobby", "countdown", "open", "closed"]

LONGEST_RACE = timedelta(hours=1)

# A race whose other racers have all finished waits no longer for one who never took the cards.
NO_SHOW_AFTER = timedelta(minutes=5)


def phase_of(contest: Contest) -> Phase:
    if not contest.traits.has_lobby:
        return phase_given(contest, anyone_playing=True, anyone_absent=False)
    racers = Entry.objects.filter(contest=contest.pk, stands=True)
    outcomes = racers.values_list("game__summary__outcome", flat=True)
    return phase_given(contest, anyone_playing="" in outcomes, anyone_absent=None in outcomes)


def phase_given(contest: Contest, *, anyone_playing: bool, anyone_absent: bool) -> Phase:
    """The phase, for a caller that has read the entries. An absent racer has no game yet."""
    now = timezone.now()
    if now >= contest.closes_at:
        return "closed"
    if not contest.opens_at:
        return "lobby"
    if now < contest.opens_at:
        return "countdown"
    is_waiting = anyone_absent and now < contest.opens_at + NO_SHOW_AFTER
    return "open" if anyone_playing or is_waiting else "closed"


def deadline_of(contest: Contest) -> datetime:
    """When the attempts that are still open end."""
    return contest.closes_at + (timedelta() if contest.closed_early else contest.traits.grace)


def past_deadline() -> Q:
    """A filter for the contests whose `deadline_of` has come."""
    now = timezone.now()
    passed = Q(closed_early=True, closes_at__lte=now)
    for kind in KINDS.values():
        passed |= Q(kind=kind.key, closes_at__lte=now - kind.grace)
    return passed


def not_over() -> QuerySet[Contest]:
    """The contests in which an attempt can still begin, or take another move."""
    now = timezone.now()
    absent = Entry.objects.filter(contest=OuterRef("pk"), stands=True, game=None)
    can_begin = Q(closes_at__gt=now) & (
        Q(kind__in=keys_where(lambda kind: not kind.has_lobby))
        | Q(opens_at=None)
        | Q(opens_at__gt=now)
        | Q(Exists(absent), opens_at__gt=now - NO_SHOW_AFTER)
    )
    playing = Entry.objects.filter(contest=OuterRef("pk"), game__summary__outcome="")
    # After an early close, an attempt keeps the deadline that it was dealt with until it is ended.
    can_move = (Q(closed_early=True) | ~past_deadline()) & Q(Exists(playing))
    return Contest.objects.filter(can_begin | can_move, closes_at__gt=surely_over_if_closed_by())


def surely_over_if_closed_by() -> datetime:
    """A contest that closed by this time is over, whatever its kind."""
    return timezone.now() - LONGEST_GRACE


def is_over(contest: Contest) -> bool:
    """Whether a contest is missing from `not_over`. The clock answers for most, with no query."""
    if contest.closes_at <= surely_over_if_closed_by():
        return True
    return phase_of(contest) == "closed" and not not_over().filter(pk=contest.pk).exists()


def open_attempts() -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(origin="contest", outcome="")
