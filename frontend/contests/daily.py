"""The Daily page: today's dailies and a calendar of earlier ones, and the page of a past day."""

import calendar
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from more_itertools import chunked
from msgspec import ValidationError, convert
from msgspec.structs import asdict

from accounts.authentication import player_of
from contests.api import Month
from contests.dailies.calendar import (
    Calendar,
    Daily,
    calendar_of,
    finish_by,
    has_dailies_before,
)
from contests.dailies.days import DAY, daily_id
from contests.dailies.past import playable_at
from contests.models import Contest
from frontend.contests.medals import medals_context
from frontend.contests.wording import STATUSES, span
from frontend.difficulties import DESCRIPTIONS
from games.domain.difficulties import RATED


@require_safe
@cache_control(private=True, no_store=True)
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
        **medals_context(found.medal, found.medals),
        "player": viewer,
        "first": first,
        "is_bad_month": is_bad,
        "weekdays": list(calendar.day_name),
        "weeks": _weeks(first, today, found),
        "earlier": first - DAY if has_dailies_before(first) else None,
        "later": first + 31 * DAY if first < this_month else None,
    }
    return render(request, "frontend/contests/daily.html", context, status=400 if is_bad else 200)


@require_safe
@ensure_csrf_cookie
@cache_control(private=True, no_store=True)
def past_day(request: HttpRequest, day: str) -> HttpResponse:
    try:
        asked = convert(day, date)
    except ValidationError:
        return _missing(request)
    if asked == timezone.now().date():
        return redirect("daily")
    viewer = player_of(request)
    found = calendar_of(viewer.pk if viewer else None, asked)
    if not (dailies := next((each.dailies for each in found.days if each.day == asked), None)):
        return _missing(request)
    context = {
        **medals_context(found.medal, []),
        "player": viewer,
        "day": asked,
        "dailies": [_described(each) for each in dailies],
        "playable_at": playable_at(asked),
    }
    return render(request, "frontend/contests/past_day.html", context)


def today_context(found: Calendar) -> dict[str, object]:
    return {
        "calendar": found,
        "today": [_described(each) for each in found.today],
        "unfinished": [_described(each) for each in found.unfinished],
        "finish_by": finish_by(found),
        "until_next": span(found.next_at - timezone.now()),
    }


def same_day_links(contest: Contest) -> list[dict[str, object]]:
    """Links to the dailies of a daily's day. A past one that has no deal has no page."""
    assert contest.opens_at
    labels = {daily_id(contest.opens_at.date(), key): each.label for key, each in RATED.items()}
    held = set(Contest.objects.filter(pk__in=labels).values_list("pk", flat=True))
    return [
        {"label": label, "url": f"/contests/{pk}", "is_here": pk == contest.pk}
        for pk, label in labels.items()
        if pk in held or timezone.now() < contest.closes_at
    ]


def _missing(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/contests/missing.html", {"is_day": True}, status=404)


def _described(daily: Daily) -> dict[str, object]:
    """`outcome` is that of the attempt. `dot` and `summary` also take later games into account."""
    outcome = STATUSES[daily.status] if daily.status else "Not played"
    if daily.won == "later":
        dot, summary = "later", "Won later"
    elif not daily.status and (daily.open_game or daily.later_game):
        dot, summary = "tried", "Tried later"
    else:
        dot, summary = daily.status or "", outcome
    return asdict(daily) | {
        "label": RATED[daily.difficulty].label,
        "description": DESCRIPTIONS[daily.difficulty],
        "status": daily.status or "",
        "outcome": outcome,
        "dot": dot,
        "summary": summary,
    }


def _weeks(first: date, today: date, found: Calendar) -> list[list[dict[str, object] | None]]:
    days = {each.day: each for each in found.days}

    def cell(day: date) -> dict[str, object]:
        if not (shown := days.get(day)):
            return {"day": day}
        # Today opens a daily that the viewer entered, if any, which links to the others.
        entered = min(shown.dailies, key=lambda each: not each.status)
        return {
            "day": day,
            "is_today": day == today,
            "won": shown.won or "",
            "dailies": [_described(each) for each in shown.dailies],
            "url": f"/contests/{entered.id}" if day == today else f"/daily/{day}",
        }

    numbers = calendar.Calendar().itermonthdays(first.year, first.month)
    return list(chunked((cell(first.replace(day=n)) if n else None for n in numbers), 7))
