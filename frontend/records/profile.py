"""The view of a player's own page, with their records, progress and history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from msgspec import ValidationError
from msgspec.structs import asdict

from accounts.authentication import player_of
from curation.published import published_deals
from frontend.contests.medals import profile_medals
from frontend.difficulties import PICKER
from frontend.insights.panel import profile_insights
from frontend.ladder.overview import ladders_climbed
from frontend.puzzles.chart import skill_chart
from frontend.records.chart import chart_of
from frontend.records.links import address
from frontend.records.summary import summarise
from frontend.records.wording import AIDED, clock_time, complaint, grouped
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
WITHHELD_NOTES = {"held": "Held for a moderator", "struck": "Struck from the leaderboards"}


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
        **PICKER,
        "played": summarise(records),
        "ladders": ladders_climbed(player),
        "skill_chart": skill_chart(player.pk),
        "collections": _collections(player.pk),
        **profile_medals(player.pk),
        **profile_insights(player.pk),
        **_progress(player.pk, records, query),
    }
    try:
        return render(request, TEMPLATE, context | _history(player.pk, query))
    except (Refusal, ValidationError) as error:
        return render(request, TEMPLATE, context | {"complaint": complaint(error)}, status=400)


def _collections(player_id: int) -> list[dict[str, object]]:
    """Counts the wins in each published collection that the player has begun to win."""
    won = rated_deals_won(player_id)
    collections: list[dict[str, object]] = [
        {"label": each.label, "won": sum((key, deal) in won for deal in deals), "size": len(deals)}
        for key, each in RATED.items()
        if (deals := published_deals(each))
    ]
    return [each for each in collections if each["won"]]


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
        "games": [_line(game) for game in games],
        "previous_url": selection.start and page_from(max(selection.start - GAMES_A_PAGE, 0)),
        "next_url": has_more and page_from(selection.start + GAMES_A_PAGE),
    }


def _line(game: PastGame) -> dict[str, object]:
    grade = "Unaided, first try" if game.first else "Unaided" if game.clean else AIDED
    return asdict(game) | {
        "label": DIFFICULTIES[game.difficulty].label,
        "grade": grade,
        "note": WITHHELD_NOTES.get(game.withheld or ""),
        "score": grouped(game.score),
        "time": clock_time(game.elapsed_ms),
    }
