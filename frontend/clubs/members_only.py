"""Keeps a club's pages for its members. Anyone else gets the page of a club that does not exist."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from contests.api import site_of
from contests.clubs.membership import membership_of
from contests.clubs.summaries import summary_of
from contests.models import Membership
from games.errors import NotFound


def members_only(
    view: Callable[[HttpRequest, Membership], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Gives a view the viewer's membership in place of the club's id."""

    @require_safe
    @ensure_csrf_cookie
    @wraps(view)
    def guarded(request: HttpRequest, club_id: str) -> HttpResponse:
        viewer = player_of(request)
        try:
            own = membership_of(club_id, viewer.pk if viewer else None)
        except NotFound:
            return render(request, "frontend/clubs/missing.html", status=404)
        return view(request, own)

    return guarded


def club_page(request: HttpRequest, own: Membership, page: str, **context: object) -> HttpResponse:
    context |= {"club": summary_of(own, site_of(request)), "player": own.player}
    return render(request, f"frontend/clubs/{page}.html", context)
