"""The import page, and the list of games to watch."""

from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.timesince import timesince
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend.records.wording import clock_time, grouped
from games.domain.difficulties import DIFFICULTIES
from games.rules.rulebook import rulebook
from games.wire.imports import LARGEST_PASTE
from leaderboard import notable
from leaderboard.definitions import Metric

HONOURS: dict[Metric, str] = {"score": "Best score", "moves": "Fewest moves", "time": "Fastest"}


@require_safe
@ensure_csrf_cookie
def import_page(request: HttpRequest) -> HttpResponse:
    context = {"largest": LARGEST_PASTE, "rulebook": rulebook()}
    return render(request, "frontend/sharing/import.html", context)


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    context = {
        "labels": {key: each.label for key, each in DIFFICULTIES.items()},
        "best": [_line(game, HONOURS[by]) for by, game in notable.best_of_the_week()],
        "at_par": [
            _line(game, f"{par - game.moves} under par" if game.moves < par else "Par")
            for par, game in notable.at_or_under_par()
        ],
        "recent": [_line(game) for game in notable.recent()],
    }
    return render(request, "frontend/sharing/games.html", context)


def _line(game: notable.Finished, honour: str = "") -> dict[str, object]:
    return {
        "game": game,
        "honour": honour,
        "difficulty": DIFFICULTIES[game.difficulty].label,
        "age": _age(game.finished_at),
        "time": clock_time(game.elapsed_ms),
        "score": "" if game.score is None else grouped(game.score),
    }


def _age(moment: datetime) -> str:
    is_new = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if is_new else f"{timesince(moment, depth=1)} ago"
