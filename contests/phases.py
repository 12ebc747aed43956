"""Where a contest is in its life. It follows from the clock, so nothing has to run on time."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from django.db.models import QuerySet
from django.utils import timezone

from contests.models import Contest, Entry
from games.models import GameSummary

Phase: TypeAlias = Literal["lobby", "countdown", "open", "closed"]

# Someone who enters just before the close may still finish.
GRACE = timedelta(hours=1)
LONGEST_RACE = timedelta(hours=1)

# A race whose other racers have all finished waits no longer for one who never took the cards.
NO_SHOW_AFTER = timedelta(minutes=5)


def phase_of(contest: Contest) -> Phase:
    racers = Entry.objects.filter(contest=contest.pk, stands=True)
    outcomes = racers.values_list("game__summary__outcome", flat=True) if contest.is_race else [""]
    return phase_given(contest, anyone_playing="" in outcomes, anyone_absent=None in outcomes)


def phase_given(contest: Contest, *, anyone_playing: bool, anyone_absent: bool) -> Phase:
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
    return contest.closes_at + (timedelta() if contest.is_race or contest.closed_early else GRACE)


def is_over(contest: Contest) -> bool:
    """Whether it has closed, and no attempt can take another move."""
    if phase_of(contest) != "closed":
        return False
    # An attempt keeps the deadline that it was dealt with, until an early close has ended it.
    if timezone.now() >= deadline_of(contest) and not contest.closed_early:
        return True
    return not open_attempts().filter(game__entry__contest=contest.pk).exists()


def open_attempts() -> QuerySet[GameSummary]:
    return GameSummary.objects.filter(origin="contest", outcome="")
