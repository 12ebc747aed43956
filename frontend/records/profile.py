"""The view of a player's own page, with their records, progress and history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from msgspec import ValidationError
from msgspec.structs import asdict

from accounts.authentication import player_of
from curation.published import published_deals
from frontend.records.chart import chart_of
from frontend.records.links import address
from frontend.records.wording import clock_time, complaint, grouped
from games.domain.difficulties import DIFFICULTIES, RATED
from games.rules.errors import Refusal
from leaderboard.history import (
    GAMES_A_PAGE,
    PastGame,
    chosen_games,
    history_of,
    latest_wins,
    rated_deals_won,
)
from leaderboard.moderation import is_banned
from leaderboard.records import Records, records_of

TEMPLATE = "frontend/records/profile.html"
WINS_CHARTED = 30
FIGURES = {
    "played": "Played",
    "won": "Won",
    "streak": "Current streak",
    "best_streak": "Best streak",
    "best_score": "Best score",
    "best_moves": "Fewest moves",
    "best_elapsed_ms": "Best time",
    "hints": "Hints",
    "undos": "Undos",
}
WITHHELD_NOTES = {"held": "Held for a moderator", "struck": "Struck from the boards"}


@require_safe
@cache_control(private=True, no_store=True)
def profile(request: HttpRequest) -> HttpResponse:
    if not (player := player_of(request)):
        return render(request, TEMPLATE)
    query = request.GET.dict()
    records = records_of(player.pk)
    context = {
        "player": player,
        "is_banned": is_banned(player.pk),
        "query": query,
        "difficulties": DIFFICULTIES.values(),
        "tables": [
            _table("Numbered deals", records, rated=False),
            _table("Rated deals", records, rated=True),
        ],
        "collections": _collections(player.pk),
        **_progress(player.pk, records, query),
    }
    try:
        return render(request, TEMPLATE, context | _history(player.pk, query))
    except (Refusal, ValidationError) as error:
        return render(request, TEMPLATE, context | {"complaint": complaint(error)}, status=400)


def _table(title: str, records: dict[str, Records], *, rated: bool) -> dict[str, object]:
    columns = [each for each in DIFFICULTIES.values() if each.rated == rated]
    rows = []
    for name, label in FIGURES.items():
        written = clock_time if name.endswith("_ms") else grouped
        if not (rated and name == "best_score"):
            rows.append((label, [written(getattr(records[each.key], name)) for each in columns]))
    return {"title": title, "columns": columns, "rows": rows}


def _collections(player_id: int) -> list[dict[str, object]]:
    won = rated_deals_won(player_id)
    return [
        {"label": each.label, "won": sum((key, deal) in won for deal in deals), "size": len(deals)}
        for key, each in RATED.items()
        if (deals := published_deals(each))
    ]


def _progress(
    player_id: int, records: dict[str, Records], query: dict[str, str]
) -> dict[str, object]:
    """Charts the difficulty that was asked for, or else the one with the most wins."""
    with_wins = [key for key, each in records.items() if each.won]
    if not with_wins:
        return {}
    asked = query.get("chart", "")
    key = asked if asked in with_wins else max(with_wins, key=lambda each: records[each].won)
    wins = latest_wins(player_id, key, WINS_CHARTED)
    return {
        "charted": DIFFICULTIES[key],
        "chart": chart_of(wins, scored=DIFFICULTIES[key].scored) if wins else None,
        "chart_links": [
            {
                "label": DIFFICULTIES[each].label,
                "url": address("/profile", query | {"chart": each}) + "#progress",
                "is_here": each == key,
            }
            for each in with_wins
        ],
    }


def _history(player_id: int, query: dict[str, str]) -> dict[str, object]:
    selection = chosen_games(query)
    games, has_more = history_of(player_id, selection)

    def page_from(start: int) -> str:
        kept = asdict(selection) | {"start": start, "chart": query.get("chart")}
        return address("/profile", kept) + "#history"

    return {
        "selection": selection,
        "is_narrowed": any(asdict(selection).values()),
        "games": [_line(game) for game in games],
        "previous_url": selection.start and page_from(max(selection.start - GAMES_A_PAGE, 0)),
        "next_url": has_more and page_from(selection.start + GAMES_A_PAGE),
    }


def _line(game: PastGame) -> dict[str, object]:
    grade = "Clean, first try" if game.first else "Clean" if game.clean else "With help"
    return asdict(game) | {
        "label": DIFFICULTIES[game.difficulty].label,
        "grade": grade,
        "note": WITHHELD_NOTES.get(game.withheld or ""),
        "score": grouped(game.score),
        "time": clock_time(game.elapsed_ms),
    }
