"""The form that holds a tournament, and a tournament's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from accounts.authentication import player_of
from contests.api import site_of
from contests.clubs.membership import membership_of
from contests.tournaments.finding import tournament_for
from contests.tournaments.hosting import MOST_DEALS
from contests.tournaments.standings import standings_of
from frontend.difficulties import PICKER
from frontend.tournaments.references import link_fault
from frontend.tournaments.wording import name_of
from games.domain.difficulties import DIFFICULTIES, EASY
from games.errors import NotFound
from games.rules.rulebook import rulebook
from games.store.times import now_ms
from leaderboard.ranking import ROWS_A_PAGE


@require_safe
@ensure_csrf_cookie
@cache_control(private=True, no_store=True)
def new(request: HttpRequest) -> HttpResponse:
    viewer, club = player_of(request), None
    if club_id := request.GET.get("club"):
        if not club_id.isalnum():
            return _missing(request, "club")
        try:
            membership = membership_of(club_id, viewer.pk if viewer else None)
        except NotFound:
            return _missing(request, "club")
        if not membership.is_organiser:
            return render(request, "frontend/tournaments/organisers_only.html", status=403)
        club = membership.club
    context = {
        **PICKER,
        "player": viewer,
        "club": club,
        "chosen": EASY.key,
        "most_deals": MOST_DEALS,
        "now_ms": now_ms(),
    }
    return render(request, "frontend/tournaments/new.html", context)


@require_safe
@ensure_csrf_cookie
@cache_control(private=True, no_store=True)
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer = player_of(request)
    viewer_id = viewer.pk if viewer else None
    try:
        found = tournament_for(tournament_id, viewer_id)
    except NotFound:
        return _missing(request, "tournament")
    standings = standings_of(found, viewer_id, site_of(request))
    page_data = {
        "tournament": to_builtins(standings),
        "rows_a_page": ROWS_A_PAGE,
        "has_list": found.tickets.exists(),
    }
    context = {"tournament": standings, "name": name_of(standings), "page_data": page_data}
    if request.GET.get("view") == "projector":
        return render(request, "frontend/tournaments/projector.html", context)

    given, difficulty = request.GET.get("ref", ""), DIFFICULTIES[found.difficulty]
    fault = link_fault(found, viewer_id, given)
    page_data |= {
        "rulebook": rulebook(),
        "has_session": viewer is not None,
        "reference": "" if fault else given,
        "link_fault": fault,
    }
    more = {"label": difficulty.label, "cells": difficulty.cells, "player": viewer}
    return render(
        request, "frontend/tournaments/tournament.html", {**context, **more, "unassisted": True}
    )


@require_safe
def listed(request: HttpRequest) -> HttpResponse:
    """A player's tournaments are listed with their contests."""
    return redirect("contests")


def _missing(request: HttpRequest, what: str) -> HttpResponse:
    return render(request, "frontend/tournaments/missing.html", {"what": what}, status=404)
