"""Where a contest is in its life. It follows from the clock, so nothing has to run on time."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from django.db.models import Q
from django.utils import timezone

from games.models import Contest, Entry

Phase: TypeAlias = Literal["lobby", "countdown", "open", "closed"]

# Someone who enters just before the close may still finish.
GRACE = timedelta(hours=1)

UNFINISHED = Q(game=None) | Q(game__summary__outcome="")


def phase_of(contest: Contest) -> Phase:
    racers = Entry.objects.filter(contest=contest.pk, stands=True)
    return phase_given(contest, is_run=contest.is_race and not racers.filter(UNFINISHED).exists())


def phase_given(contest: Contest, *, is_run: bool) -> Phase:
    """`is_run`: it is a race, and every racer has finished."""
    now = timezone.now()
    if now >= contest.closes_at:
        return "closed"
    if not contest.opens_at:
        return "lobby"
    if now < contest.opens_at:
        return "countdown"
    return "closed" if is_run else "open"


def deadline_of(contest: Contest) -> datetime:
    """When the attempts that are still open end."""
    return contest.closes_at if contest.is_race else contest.closes_at + GRACE
