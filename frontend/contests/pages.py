"""The pages of a contest, a race and an attempt.

Each already holds an empty card table, so that no time is lost loading one once the clock starts.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from msgspec import ValidationError, convert

from accounts.authentication import player_of
from contests.api import site_of
from contests.dailies.days import is_daily_id
from contests.hosting import contest_named
from contests.races.lobby import FEWEST_RACERS, MOST_RACERS
from contests.standings.summaries import ContestSummary, standings_of, summary_of
from frontend.contests.daily import same_day_links
from frontend.contests.references import reference_context
from frontend.contests.standings import standings_context
from frontend.contests.wording import (
    ENDED_BY_HOST,
    MARKS,
    label_of,
    name_of,
    span,
    statuses_in,
    when_games_open,
)
from games.domain.difficulties import DIFFICULTIES
from games.errors import NotFound
from games.models import GameSummary
from games.rules.rulebook import rulebook
from leaderboard.api import Paging


@require_safe
@ensure_csrf_cookie
def contest(request: HttpRequest, contest_id: str) -> HttpResponse:
    try:
        found = contest_named(contest_id)
        start = convert({"start": request.GET.get("start") or 0}, Paging, strict=False).start
    except NotFound:
        context = {"is_daily": is_daily_id(contest_id)}
        return render(request, "frontend/contests/missing.html", context, status=404)
    except ValidationError:
        return render(request, "frontend/contests/missing.html", {"bad_page": True}, status=400)
    site = site_of(request)
    if found.traits.has_lobby:
        return _render(
            request,
            "race",
            summary_of(found, site),
            most=MOST_RACERS,
            is_chosen=found.deal_was_chosen,
        )
    viewer = player_of(request)
    viewer_id, given = viewer.pk if viewer else None, request.GET.get("ref", "")
    standings = standings_of(found, viewer_id, site, start)
    return _render(
        request,
        "contest",
        standings,
        links=same_day_links(found) if found.traits.is_on_calendar else [],
        time_left=span(standings.closes_at - standings.now),
        is_host=viewer is not None and viewer.pk == found.host_id,
        is_over=standings.over,
        has_list=found.tickets.exists(),
        opens=when_games_open(found),
        is_chosen=found.deal_was_chosen,
        **reference_context(found, viewer_id, given),
        **standings_context(standings, start, given),
    )


@ensure_csrf_cookie
def attempt_page(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    entered = summary.game.entry.contest
    if (
        entered.traits.has_lobby
        and not summary.outcome
        and summary.game.owner == player_of(request)
    ):
        return redirect("contest", entered.pk)
    described = summary_of(entered, site_of(request))
    return _render(request, "attempt", described, summary.pk, opens=when_games_open(entered))


def _render(
    request: HttpRequest,
    page: str,
    contest: ContestSummary,
    game_id: str | None = None,
    **extra: Any,
) -> HttpResponse:
    script = f"frontend/pages/contests/{page}-page.js"
    names = {"name": name_of(contest), "label": label_of(contest)}
    context = {
        **extra,
        **names,
        "contest": contest,
        "cells": DIFFICULTIES[contest.difficulty].cells,
        "player": player_of(request),
        "unassisted": True,
        "script": script,
        "page_data": {
            **names,
            "rulebook": rulebook(),
            "id": contest.id,
            "url": contest.url,
            "game": game_id,
            "is_chosen": extra.get("is_chosen", False),
            "reference": extra.get("reference", ""),
            "has_entered": bool(extra.get("own")),
            "ranks_accounts_only": contest.traits.is_moderated,
            "first_to_finish_wins": contest.traits.first_to_finish_wins,
            "statuses": statuses_in(contest),
            "ended_by_host": ENDED_BY_HOST,
            "marks": MARKS,
            "fewest_racers": FEWEST_RACERS,
            "most_racers": MOST_RACERS,
        },
    }
    return render(request, f"frontend/contests/{page}.html", context)
