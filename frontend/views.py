"""The playing page. It only reads: its script starts the game, so a crawler leaves no trace."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from frontend.contests.pages import attempt_page
from frontend.difficulties import PICKER
from frontend.game_pages import game_page
from frontend.ladder.game import ladder_game_page
from frontend.puzzles.game import puzzle_page
from frontend.replay.views import replay_page
from frontend.tournaments.attempts import known_tournament
from games.domain.difficulties import DIFFICULTIES, difficulty_named
from games.domain.score import SCORING
from games.models import GameSummary
from games.rules.deals import deal_number_rule, parse_deal_number
from games.rules.errors import Refusal
from games.rules.rulebook import rulebook


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    return _board_page(request, "FreeCell")


@require_safe
def deal(request: HttpRequest, text: str) -> HttpResponse:
    try:
        number = parse_deal_number(text.rstrip("/"))
        difficulty = difficulty_named(request.GET.get("difficulty", "easy"))
    except Refusal as refusal:
        return render(request, "frontend/game/no_such_deal.html", {"refusal": refusal}, status=404)
    wanted = {"deal": number, "difficulty": difficulty.key}
    preview = {"shared_deal": number, "shared_difficulty": difficulty}
    return _board_page(request, f"Deal #{number} · FreeCell", wanted=wanted, preview=preview)


@require_safe
@game_page
def game(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    """A finished game is a replay, but its player gets the result, which links to the replay."""
    if summary.outcome and summary.game.owner != player_of(request):
        return replay_page(request, summary)
    if summary.origin == "contest":
        return _attempt(request, summary)
    if summary.origin == "ladder":
        return ladder_game_page(request, summary)
    if summary.origin == "puzzle":
        return puzzle_page(request, summary)
    return _board_page(request, "FreeCell", game_id=summary.pk, preview={"summary": summary})


def _attempt(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    """A tournament's deals are played on its own page, and are replays afterwards."""
    contest = summary.game.entry.contest
    if not contest.tournament_id:
        return attempt_page(request, summary)
    is_being_played = not summary.outcome and summary.game.owner == player_of(request)
    if is_being_played and known_tournament(request, contest):
        return redirect("tournament", contest.tournament_id)
    return replay_page(request, summary)


@ensure_csrf_cookie
def _board_page(
    request: HttpRequest,
    title: str,
    game_id: str | None = None,
    wanted: dict[str, object] | None = None,
    preview: Mapping[str, object] | None = None,
) -> HttpResponse:
    context = {
        **(preview or {}),
        "title": title,
        **PICKER,
        "page_data": {
            "rulebook": rulebook(),
            "difficulties": {
                key: {"label": each.label, "rated": each.rated, "cells": each.cells}
                for key, each in DIFFICULTIES.items()
            },
            "scoring": SCORING,
            "deal_numbers": deal_number_rule(),
            "game": game_id,
            "wanted": wanted or {},
        },
    }
    return render(request, "frontend/game/page.html", context)
