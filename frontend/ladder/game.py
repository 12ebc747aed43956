"""The page of a ladder game, and what its replay says about the streak."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.authentication import player_of
from contests.ladder.boards import own_standing
from contests.ladder.streaks import streak_before, withheld_wins
from contests.models import Rung
from frontend.ladder.wording import cells_name, next_step
from games.models import GameSummary
from games.rules.rulebook import rulebook


@ensure_csrf_cookie
def ladder_game_page(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    """Only the game's player gets here. A lost game leads straight to its review."""
    if summary.outcome == "abandoned":
        return redirect(f"{reverse('replay', args=[summary.pk])}#review")
    rung, player = summary.game.rung, summary.game.owner
    before = streak_before(rung) if summary.outcome else own_standing(player, rung.cells)
    is_withheld = bool(summary.outcome and withheld_wins(Rung.objects.filter(pk=rung.pk)))
    ladder = reverse("ladder", args=[rung.cells])
    context = {
        "name": "The ladder",
        "label": cells_name(rung.cells),
        "cells": rung.cells,
        "unassisted": True,
        "on_ladder": True,
        "page_data": {
            "rulebook": rulebook(),
            "game": summary.pk,
            "streak": before.streak,
            "held": before.held,
            "is_withheld": is_withheld,
            "climb": rung.climb,
            "ladder": ladder,
        },
    }
    return render(request, "frontend/ladder/game.html", context)


def replay_context(request: HttpRequest, summary: GameSummary) -> dict[str, object]:
    """The player of a lost game is told what it ended, and offered the next game."""
    rung, player = summary.game.rung, summary.game.owner
    context: dict[str, object] = {"rung": rung, "kind": f"Ladder · {cells_name(rung.cells)}"}
    if not summary.outcome:
        context |= {"name": f"Game {rung.number}", "is_withheld": True}
    elif summary.outcome == "abandoned" and player == player_of(request):
        own = own_standing(player, rung.cells)
        step = next_step(own) if own.game or own.climb else "Start a new streak"
        context["ladder_loss"] = {"ended": streak_before(rung), "best": own.best, "next_step": step}
    return context
