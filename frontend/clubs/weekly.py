"""The page on which an organiser sets a club's weekly tournament, and the words for its terms."""

from calendar import day_name
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from contests.clubs.weekly import WeeklyOrder, order_of
from contests.clubs.weekly_times import zone_names
from contests.models import Membership
from contests.tournaments.hosting import MOST_DEALS
from frontend.clubs.members_only import club_page, members_only
from frontend.contests.wording import span
from frontend.difficulties import PICKER
from games.domain.difficulties import EASY

SUGGESTED = WeeklyOrder(weekday=4, time="19:30", zone="", difficulty=EASY.key, deals=3)
MINUTES_OPEN = {
    30: "30 minutes",
    60: "An hour",
    120: "2 hours",
    180: "3 hours",
    24 * 60: "A day",
    3 * 24 * 60: "3 days",
    7 * 24 * 60: "A week",
}


@members_only
def weekly(request: HttpRequest, own: Membership) -> HttpResponse:
    if not own.is_organiser:
        return redirect("club", own.club_id)
    order = order_of(own.club_id) or SUGGESTED
    # The API takes any length, so the club's own may not be among the usual ones.
    lengths = {order.minutes: span(timedelta(minutes=order.minutes))} | MINUTES_OPEN
    return club_page(
        request,
        own,
        "weekly",
        order=order,
        is_set=order is not SUGGESTED,
        weekdays=list(day_name),
        zones=[(zone, _place(zone)) for zone in sorted(zone_names())],
        lengths=sorted(lengths.items()),
        most_deals=MOST_DEALS,
        chosen=order.difficulty,
        **PICKER,
    )


def when_weekly(order: WeeklyOrder) -> str:
    """Says when a weekly tournament starts.

    >>> when_weekly(WeeklyOrder(4, "19:30", "America/New_York", "easy", 3))
    'Every Friday at 19:30, America/New York time'
    """
    return f"Every {day_name[order.weekday]} at {order.time}, {_place(order.zone)} time"


def _place(zone: str) -> str:
    return zone.replace("_", " ")
