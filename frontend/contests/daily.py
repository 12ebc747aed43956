"""The Daily page: today's dailies, and a calendar of earlier ones."""

import calendar
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe
from more_itertools import chunked, map_reduce
from msgspec import ValidationError, convert

from accounts.authentication import player_of
from contests.api import Month
from contests.dailies.calendar import (
    DAY,
    Calendar,
    Daily,
    calendar_of,
    finish_by,
    has_dailies_before,
)
from contests.dailies.days import daily_id
from contests.models import Contest
from frontend.contests.wording import STATUSES, span
from frontend.difficulties import DESCRIPTIONS
from games.domain.difficulties import RATED


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    today = timezone.now().date()
    this_month, is_bad = today.replace(day=1), False
    try:
        month = convert({"month": request.GET.get("month") or None}, Month).month
    except ValidationError:
        month, is_bad = None, True
    first = min(date.fromisoformat(f"{month}-01"), this_month) if month else this_month
    viewer = player_of(request)
    found = calendar_of(viewer.pk if viewer else None, first)
    context = {
        **today_context(found),
        "player": viewer,
        "first": first,
        "is_bad_month": is_bad,
        "weekdays": list(calendar.day_name),
        "weeks": _weeks(first, today, found),
        "earlier": first - DAY if has_dailies_before(first) else None,
        "later": first + 31 * DAY if first < this_month else None,
    }
    return render(request, "frontend/contests/daily.html", context, status=400 if is_bad else 200)


def today_context(found: Calendar) -> dict[str, object]:
    return {
        "calendar": found,
        "today": [_described(each) for each in found.today],
        "unfinished": [_described(each) for each in found.unfinished],
        "finish_by": finish_by(found),
        "until_next": span(found.next_at - timezone.now()),
    }


def same_day_links(contest: Contest) -> list[dict[str, object]]:
    """Links to the dailies of a daily's day. A past one that nobody entered has no page."""
    assert contest.opens_at
    labels = {daily_id(contest.opens_at.date(), key): each.label for key, each in RATED.items()}
    held = set(Contest.objects.filter(pk__in=labels).values_list("pk", flat=True))
    return [
        {"label": label, "url": f"/contests/{pk}", "is_here": pk == contest.pk}
        for pk, label in labels.items()
        if pk in held or timezone.now() < contest.closes_at
    ]


def _described(daily: Daily) -> dict[str, object]:
    return {
        "id": daily.id,
        "label": RATED[daily.difficulty].label,
        "description": DESCRIPTIONS[daily.difficulty],
        "status": daily.status or "",
        "outcome": STATUSES[daily.status] if daily.status else "Not played",
    }


def _weeks(first: date, today: date, found: Calendar) -> list[list[dict[str, object] | None]]:
    by_day = map_reduce(found.results, lambda each: each.day) | {today: found.today}

    def cell(day: date) -> dict[str, object]:
        dailies = by_day.get(day, [])
        return {
            "day": day,
            "is_today": day == today,
            "dailies": [_described(each) for each in dailies],
            # The cell opens a daily that the viewer entered, if any, which links to the others.
            "opens": min(dailies, key=lambda each: not each.status).id if dailies else None,
        }

    numbers = calendar.Calendar().itermonthdays(first.year, first.month)
    return list(chunked((cell(first.replace(day=n)) if n else None for n in numbers), 7))
