"""The Clubs page, where a player finds their own clubs and makes one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from contests.api import site_of
from contests.clubs.summaries import clubs_of


@require_safe
@ensure_csrf_cookie
def overview(request: HttpRequest) -> HttpResponse:
    viewer = player_of(request)
    clubs = clubs_of(viewer.pk, site_of(request)) if viewer else []
    return render(request, "frontend/clubs/overview.html", {"player": viewer, "clubs": clubs})
