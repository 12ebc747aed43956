"""The Contests page, where a player makes contests and finds their own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from contests.api import site_of
from contests.dailies.calendar import calendar_of
from contests.races.lobby import MOST_RACERS
from contests.standings.own import OwnContest, contests_of
from contests.tournaments.standings import tournaments_of
from frontend.contests.daily import today_context
from frontend.contests.wording import label_of, name_of, statuses_in
from frontend.difficulties import PICKER
from frontend.tournaments.wording import list_line
from games.domain.difficulties import EASY
from games.store.times import now_ms

HOURS_OPEN = {1: "In an hour", 24: "In a day", 72: "In 3 days", 168: "In a week", 720: "In 30 days"}
PHASES = {"lobby": "In the lobby", "countdown": "Starting", "open": "Open", "closed": "Closed"}


@require_safe
@ensure_csrf_cookie
def overview(request: HttpRequest) -> HttpResponse:
    """With a `deal` in its address, the page shows only the form that challenges a friend."""
    viewer = player_of(request)
    context: dict[str, object] = {
        "player": viewer,
        **PICKER,
        "chosen": request.GET.get("difficulty", EASY.key),
        "deal": request.GET.get("deal", ""),
        "hours_open": HOURS_OPEN.items(),
        "most_racers": MOST_RACERS,
        "now_ms": now_ms(),
    }
    if not context["deal"]:
        own = contests_of(viewer.pk, site_of(request)).results if viewer else []
        context |= today_context(calendar_of(viewer.pk if viewer else None))
        context["own"] = [_line(each) for each in sorted(own, key=lambda c: c.status == "closed")]
        held = tournaments_of(viewer.pk, site_of(request)) if viewer else []
        context["tournaments"] = [list_line(each) for each in held]
    return render(request, "frontend/contests/overview.html", context)


def _line(contest: OwnContest) -> dict[str, object]:
    status = contest.your_status
    has_played = status not in (None, "waiting", "ready")
    return {
        "id": contest.id,
        "name": name_of(contest),
        "label": label_of(contest),
        "kind": contest.traits.noun.capitalize(),
        "phase": PHASES[contest.status],
        "opens_at": contest.opens_at,
        "outcome": statuses_in(contest)[status] if status and has_played else "Not played",
    }
