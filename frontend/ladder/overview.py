"""The ladder's main page. It only reads: a game is dealt when the player presses its button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from accounts.models import User
from contests.ladder.boards import By, OwnStanding, own_standing
from contests.ladder.climbing import CELLS
from contests.ladder.climbs import climbs_of
from frontend.ladder.addresses import choice_of
from frontend.ladder.board import board_context
from frontend.ladder.wording import cells_name, next_step

BOARDS = {"streak": "Current", "best": "Best ever"}
STREAKS_SHOWN = 5


@require_safe
@ensure_csrf_cookie
def overview(request: HttpRequest, cells: int | None = None) -> HttpResponse:
    choice, viewer = choice_of(request, cells), player_of(request)
    standings = _standings(viewer, choice.by) if viewer else {}
    if cells is None:
        cells = _most_alive(standings)
    own, path = standings.get(cells), reverse("ladder", args=[cells])
    climbs = climbs_of(viewer.pk, cells)[0] if viewer else []
    context = {
        "cells": cells,
        "name": cells_name(cells),
        "ladders": [(each, cells_name(each), standings.get(each)) for each in CELLS],
        "own": own,
        "next_step": next_step(own),
        "climbs": climbs[:STREAKS_SHOWN],
        "has_more_climbs": len(climbs) > STREAKS_SHOWN,
        "links": [
            {"label": label, "url": f"{path}?by={by}#board", "is_here": by == choice.by}
            for by, label in BOARDS.items()
        ],
        **board_context(cells, choice, viewer, own),
    }
    return render(request, "frontend/ladder/overview.html", context)


def ladders_climbed(player: User) -> list[tuple[str, OwnStanding]]:
    """Lists each ladder on which the player has a win or a game waiting, for their profile."""
    standings = _standings(player, "streak").values()
    return [(cells_name(own.cells), own) for own in standings if own.best or own.game]


def _standings(player: User, by: By) -> dict[int, OwnStanding]:
    return {cells: own_standing(player, cells, by) for cells in CELLS}


def _most_alive(standings: dict[int, OwnStanding]) -> int:
    """Chooses a ladder with a game waiting, or else the longest streak, or else the easiest."""
    own = max(standings.values(), key=lambda own: (bool(own.game), own.streak), default=None)
    return own.cells if own else CELLS[0]
