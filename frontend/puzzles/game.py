"""The page on which a puzzle is played. It holds nothing of the puzzle, not even its theme."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from frontend.puzzles.sets import MIXED, chosen_set
from games.models import GameSummary
from games.rules.rulebook import rulebook
from training.puzzles.skills import estimate_of


@ensure_csrf_cookie
def puzzle_page(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    """Only the puzzle's player gets here."""
    chosen = chosen_set(request)
    context = {
        "set": chosen,
        "skill": round(estimate_of(summary.game.owner_id).value),
        "unassisted": True,
        "in_puzzle": True,
        "page_data": {
            "rulebook": rulebook(),
            "game": summary.pk,
            "set_title": "" if chosen == MIXED else chosen.title,
        },
    }
    return render(request, "frontend/puzzles/puzzle.html", context)
