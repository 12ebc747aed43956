"""The views of a leaderboard's page, and of the rows that an open page fetches again."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from msgspec import ValidationError, convert

from frontend.difficulties import CELL_CHOICES
from frontend.records.links import address
from frontend.records.wording import AIDED, clock_time, complaint, day, grouped
from games.domain.difficulties import DIFFICULTIES, EASY, RATED, difficulty_named
from games.rules.errors import Refusal
from leaderboard.api import Paging
from leaderboard.definitions import (
    TIE_BREAKS,
    Leaderboard,
    Metric,
    Period,
    Wins,
    chosen_leaderboard,
    metrics_of,
)
from leaderboard.moderation import is_banned
from leaderboard.ranking import ROWS_A_PAGE, Row, page

PERIODS: dict[Period, str] = {"today": "Today", "week": "This week", "all": "All time"}
WINS: dict[Wins, str] = {"clean": "Unaided", "first": "First try", "all": "All wins"}
WINS_SHOWN: dict[Wins, str] = {
    "clean": "Wins without hints or replays.",
    "first": "First tries, without hints or replays.",
    "all": "With or without hints and replays.",
}


@dataclass(frozen=True)
class Place:
    """One page of one leaderboard, with its filter."""

    difficulty: str
    by: Metric | None = None
    period: Period = "all"
    deal: int | None = None
    wins: Wins = "clean"
    start: int = 0

    @property
    def leaderboard(self) -> Leaderboard:
        metrics = metrics_of(DIFFICULTIES[self.difficulty])
        by = self.by if self.by in metrics else metrics[0]
        return Leaderboard(self.difficulty, by, self.period, self.deal)

    def url(self, prefix: str = "", suffix: str = "") -> str:
        """Builds the page's address. Defaults are left out, so that each page has only one."""
        query = {
            "by": self.leaderboard.by == "time" and "time",
            "period": self.period != "all" and self.period,
            "deal": self.deal,
            "wins": self.wins != "clean" and self.wins,
            "start": self.start,
        }
        return address(f"{prefix}/leaderboards/{self.difficulty}{suffix}", query)

    def link(self, label: str, **changes: Any) -> dict[str, object]:
        target = replace(self, start=0, **changes)
        is_here = (target.leaderboard, target.wins) == (self.leaderboard, self.wins)
        return {"label": label, "url": target.url(), "is_here": is_here}


@require_safe
def usual_leaderboard(request: HttpRequest) -> HttpResponse:
    return redirect(address(f"/leaderboards/{EASY.key}", request.GET.dict()))


@require_safe
@cache_control(private=True, no_store=True)
def leaderboard(request: HttpRequest, difficulty: str) -> HttpResponse:
    template, place, status = "frontend/records/leaderboard.html", Place(EASY.key), 404
    try:
        place, status = Place(difficulty_named(difficulty).key), 400
        query = request.GET.dict()
        # The query is first read without the deal, so that a mistyped deal keeps the other choices.
        place = _place(difficulty, query | {"deal": ""})
        place = _place(difficulty, query)
    except (Refusal, ValidationError) as error:
        refused = {"complaint": complaint(error), "typed_deal": request.GET.get("deal", "")}
        return render(request, template, _controls(place) | refused, status=status)
    return render(request, template, _controls(place) | _table(request, place))


@require_safe
@cache_control(private=True, no_store=True)
def rows(request: HttpRequest, difficulty: str) -> HttpResponse:
    try:
        place = _place(difficulty, request.GET.dict())
    except (Refusal, ValidationError) as error:
        return HttpResponse(complaint(error), "text/plain; charset=utf-8", status=400)
    return render(request, "frontend/records/leaderboard_rows.html", _table(request, place))


def _place(difficulty: str, query: dict[str, str]) -> Place:
    chosen, wins = chosen_leaderboard(difficulty, query)
    start = convert({"start": query.get("start") or 0}, Paging, strict=False).start
    return Place(chosen.difficulty, chosen.by, chosen.period, chosen.deal, wins, start)


def _controls(place: Place) -> dict[str, object]:
    difficulty = DIFFICULTIES[place.difficulty]
    choices = {
        "Numbered deals, by free cells": [
            place.link(each.label, difficulty=each.key) | {"full_label": each.full_label}
            for each in CELL_CHOICES
        ],
        "Rated deals": [place.link(each.label, difficulty=key) for key, each in RATED.items()],
    }
    choices["Ranked by"] = [place.link(by.title(), by=by) for by in metrics_of(difficulty)]
    choices["Period"] = [place.link(label, period=key, deal=None) for key, label in PERIODS.items()]
    choices["Wins"] = [place.link(label, wins=key) for key, label in WINS.items()]
    return {
        "place": place,
        "label": difficulty.label,
        "scope": f"Deal #{place.deal}" if place.deal else PERIODS[place.period],
        "choices": choices.items(),
        "typed_deal": place.deal or "",
        "wins_shown": WINS_SHOWN[place.wins],
        "tie_break": TIE_BREAKS[place.leaderboard.by],
        "socket_url": place.url(prefix="/ws"),
        "rows_url": place.url(suffix="/rows"),
    }


def _table(request: HttpRequest, place: Place) -> dict[str, object]:
    chosen = place.leaderboard
    found, has_more, you = page(chosen, place.wins, place.start, request.user.pk)
    shown = [you if you and row.player == you.player else row for row in found]
    if you and you not in shown:
        shown.insert(0 if you.rank <= place.start else len(shown), you)
    earlier = replace(place, start=max(place.start - ROWS_A_PAGE, 0))
    return {
        "place": place,
        "by": chosen.by,
        "lines": [_line(row, place, is_you=row is you) for row in shown] if found else [],
        "is_unlisted": request.user.is_authenticated and not you,
        "is_banned": not you and is_banned(request.user.pk),
        "previous_url": earlier.url() if place.start else None,
        "next_url": replace(place, start=place.start + ROWS_A_PAGE).url() if has_more else None,
        "top_url": replace(place, start=0).url(),
        "widest_url": replace(place, period="all", wins="all").url(),
        "play_url": address(f"/deal/{place.deal}", {"difficulty": place.difficulty})
        if place.deal
        else "/",
    }


def _line(row: Row, place: Place, *, is_you: bool) -> dict[str, object]:
    """Formats a row for the template, as plain strings in a dict because those render fastest."""
    return {
        "is_you": is_you,
        "rank": grouped(row.rank),
        "player": row.player,
        "profile": row.profile,
        "deal": "" if place.deal else f"#{row.deal}",
        "day": day(row.finished_at),
        "mark": "" if row.clean else AIDED,
        "score": None if row.score is None else grouped(row.score),
        "moves": grouped(row.moves),
        "time": clock_time(round(row.seconds * 1000), tenths=True),
        "game": row.game,
    }
