"""The pages that look back: a player's own streaks, and the games of any one streak."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from contests.ladder.climbs import climbs_of, games_of
from frontend.ladder.addresses import choice_of, paging
from frontend.ladder.wording import cells_name
from games.errors import Forbidden, NotFound


@require_safe
def own_streaks(request: HttpRequest, cells: int) -> HttpResponse:
    start, viewer = choice_of(request, cells).start, player_of(request)
    climbs, has_more = climbs_of(viewer.pk, cells, start) if viewer else ([], False)
    context = {"cells": cells, "name": cells_name(cells), "climbs": climbs}
    links = paging(request.path, start, has_more=has_more)
    return render(request, "frontend/ladder/streaks.html", context | links)


@require_safe
def streak(request: HttpRequest, climb_id: str) -> HttpResponse:
    start, viewer = choice_of(request).start, player_of(request)
    try:
        found = games_of(climb_id, viewer.pk if viewer else None, start)
    except NotFound as error:
        raise Http404 from error
    except Forbidden:
        return render(request, "frontend/game/private_game.html", {"what": "streak"}, status=403)
    context = {"found": found, "climb": found.climb, "name": cells_name(found.climb.cells)}
    links = paging(request.path, start, has_more=found.has_more)
    return render(request, "frontend/ladder/streak.html", context | links)
