"""A month of dailies, with one player's attempts and streak."""

from calendar import monthrange
from datetime import date, datetime, timedelta

from django.utils import timezone
from msgspec import Struct

from contests.dailies.days import daily_id, midnight
from contests.kinds import DAILY
from contests.models import Contest, Entry
from contests.standings.entrants import Status, status_of
from games.domain.difficulties import RATED

DAY = timedelta(days=1)


class Daily(Struct):
    """One daily. `status` is that of the caller's attempt, and null if they did not enter."""

    id: str
    day: date
    difficulty: str
    status: Status | None


class Calendar(Struct):
    """`results` has the month's dailies that anyone entered, and `today` always has all three.

    `unfinished` has your attempts of yesterday that can still be finished.
    A streak counts days in a row with a daily won. A day breaks it only once it cannot be won.
    """

    month: str
    today: list[Daily]
    unfinished: list[Daily]
    results: list[Daily]
    streak: int
    best_streak: int
    next_at: datetime


def calendar_of(player_id: int | None, month: date | None = None) -> Calendar:
    today = timezone.now().date()
    first = (month or today).replace(day=1)
    own = Entry.objects.filter(player=player_id, stands=True, contest__kind=DAILY.key)

    def dailies(ids: dict[str, tuple[date, str]]) -> list[Daily]:
        entries = own.filter(contest__in=ids).select_related("game__result")
        statuses = {entry.contest_id: status_of(entry) for entry in entries}
        return [Daily(pk, *which, statuses.get(pk)) for pk, which in ids.items()]

    days = [first + offset * DAY for offset in range(monthrange(first.year, first.month)[1])]
    possible = _ids(days)
    held = set(Contest.objects.filter(pk__in=possible).values_list("pk", flat=True))
    wins = own.filter(game__result__won=True).values_list("contest__opens_at", flat=True)
    streaks = _streaks_by_last_day({opened.date() for opened in wins if opened})
    is_in_grace = timezone.now() < midnight(today) + DAILY.grace
    yesterdays = dailies(_ids([today - DAY])) if is_in_grace else []
    unfinished = [each for each in yesterdays if each.status == "playing"]
    last_days = [today - back * DAY for back in range(3 if unfinished else 2)]
    return Calendar(
        month=first.isoformat()[:7],
        today=dailies(_ids([today])),
        unfinished=unfinished,
        results=dailies({pk: which for pk, which in possible.items() if pk in held}),
        streak=next((streaks[day] for day in last_days if day in streaks), 0),
        best_streak=max(streaks.values(), default=0),
        next_at=midnight(today + DAY),
    )


def has_dailies_before(day: date) -> bool:
    return Contest.objects.filter(kind=DAILY.key, opens_at__date__lt=day).exists()


def finish_by(found: Calendar) -> datetime:
    """When yesterday's unfinished attempts run out of time."""
    return found.next_at - DAY + DAILY.grace


def _ids(days: list[date]) -> dict[str, tuple[date, str]]:
    return {daily_id(day, key): (day, key) for day in days for key in RATED}


def _streaks_by_last_day(days: set[date]) -> dict[date, int]:
    streaks: dict[date, int] = {}
    for day in sorted(days):
        streaks[day] = streaks.get(day - DAY, 0) + 1
    return streaks
