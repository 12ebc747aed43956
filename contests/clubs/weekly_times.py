"""Works out when a weekly tournament starts, in its own time zone."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

WEEK = timedelta(weeks=1)


@cache
def zone_names() -> frozenset[str]:
    """Returns the IANA names. Some systems list two more files, which name no place."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def first_start_after(moment: datetime, weekday: int, local_time: time, zone: str) -> datetime:
    """Returns the first start that is later than `moment`, in UTC. Monday is weekday 0.

    When the clocks skip the time, it moves on with them: 01:30 becomes 02:30.
    When they repeat it, only the first counts.
    """
    place = ZoneInfo(zone)
    today = moment.astimezone(place).date()
    # The search begins in the past, because a skipped time can move into the next day.
    day = today + timedelta(days=(weekday - today.weekday()) % 7) - WEEK
    while (start := datetime.combine(day, local_time, place).astimezone(UTC)) <= moment:
        day += WEEK
    return start
