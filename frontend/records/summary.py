"""A player's records at a glance, as the profile and the board's dialog both show them."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from frontend.records.wording import clock_time, grouped, percentage
from games.domain.difficulties import DIFFICULTIES
from leaderboard.public_records import PublicRecords
from leaderboard.records import Records, records_of


@require_safe
def summary(request: HttpRequest) -> HttpResponse:
    """Renders the records alone, for the board's dialog to fetch."""
    player = player_of(request)
    played = summarise(records_of(player.pk)) if player else []
    return render(request, "frontend/records/summary.html", {"played": played})


def summarise(records: Mapping[str, Records | PublicRecords]) -> list[dict[str, object]]:
    """Words the records of each difficulty that has been played, for `records/summary.html`."""
    return [
        {
            "difficulty": DIFFICULTIES[key],
            "win_rate": percentage(each.won, each.played),
            "tally": f"{each.won:,} of {each.played:,}",
            "streak": grouped(each.streak),
            "best_streak": grouped(each.best_streak) if each.best_streak else None,
            "figures": _figures(each),
        }
        for key, each in records.items()
        if each.played
    ]


def _figures(records: Records | PublicRecords) -> list[tuple[str, str, str]]:
    """Lists the name, label and text of each lesser figure that has something to say."""
    figures: list[tuple[str, str, int | None, Callable[[int], str]]] = [
        ("best_score", "Best score", records.best_score, grouped),
        ("best_moves", "Fewest moves", records.best_moves, grouped),
        ("best_elapsed_ms", "Best time", records.best_elapsed_ms, clock_time),
    ]
    if isinstance(records, Records):
        figures.append(("hints", "Hints", records.hints, grouped))
        figures.append(("undos", "Undos", records.undos, grouped))
    return [(name, label, written(value)) for name, label, value, written in figures if value]
