"""The page of a public profile."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from frontend.ladder.wording import cells_name
from frontend.players.profiles import profile_named
from frontend.records.summary import summarise
from frontend.records.wording import clock_time
from games.domain.difficulties import DIFFICULTIES
from games.errors import NotFound


@require_safe
def public_profile(request: HttpRequest, name: str) -> HttpResponse:
    try:
        profile = profile_named(name)
    except NotFound:
        return render(request, "frontend/players/missing.html", status=404)
    context = {
        "shown": profile,
        "played": summarise(profile.records),
        "minutes_old": (timezone.now() - profile.counted_at) // timedelta(minutes=1),
        "ladders": [(cells_name(each.cells), each) for each in profile.ladders],
        "games": [
            (game, DIFFICULTIES[game.difficulty].label, clock_time(game.elapsed_ms))
            for game in profile.games
        ],
    }
    return render(request, "frontend/players/profile.html", context)
