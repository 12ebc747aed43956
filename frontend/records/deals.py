"""The view of the page "Deals in order", a player's map of the numbered deals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from frontend.difficulties import CELL_CHOICES
from frontend.records.links import address
from frontend.records.wording import grouped
from games.domain.difficulties import EASY, RATED
from games.rules.deals import LAST_DEAL
from games.rules.errors import Refusal
from leaderboard.deal_map import (
    DEALS_A_PAGE,
    DealMap,
    Stretch,
    last_numbered_difficulty,
    map_of,
    number_on_map,
    numbered_difficulty,
)

# On later pages even a wide screen shows only the last three digits of each number.
WIDEST_SQUARE = 99_999
MARKS = {"won": "won", "lost": "lost", "open": "in progress"}


@require_safe
def deals(request: HttpRequest) -> HttpResponse:
    """A refused query still gets a map, under the message."""
    player_id = player.pk if (player := player_of(request)) else None
    named, typed = request.GET.get("difficulty"), request.GET.get("deal", "")
    difficulty, wanted, complaint = EASY, None, None
    try:
        difficulty = numbered_difficulty(named) if named else last_numbered_difficulty(player_id)
        wanted = number_on_map(typed)
    except Refusal as refusal:
        complaint = refusal.message
    page = map_of(player_id, difficulty, wanted)
    context = {
        "difficulty": difficulty,
        "counts_rated": any(each.cells == difficulty.cells for each in RATED.values()),
        "links": [
            {
                "label": each.label,
                "full_label": each.full_label,
                "url": _map_url(each.key, wanted),
                "is_here": each.key == difficulty.key,
            }
            for each in CELL_CHOICES
        ],
        "complaint": complaint,
        "typed_deal": typed if complaint else "",
        "title": _span(page.first, page.last),
        "next_in_order": _offer(page, page.next_in_order),
        "first_not_won": _offer(page, page.first_not_won),
        "squares": _squares(page, wanted or page.next_in_order),
        "previous_url": page.first > 1 and _map_url(page.difficulty, page.first - DEALS_A_PAGE),
        "next_url": page.last < LAST_DEAL and _map_url(page.difficulty, page.last + 1),
        "totals": _counts(*page.overview),
        "stretches": [_stretch(page, each) for each in page.overview],
    }
    return render(request, "frontend/records/deals.html", context, status=400 if complaint else 200)


def _map_url(difficulty: str, deal: int | None) -> str:
    return address("/deals", {"difficulty": difficulty, "deal": deal})


def _offer(page: DealMap, deal: int) -> dict[str, str]:
    return {"number": grouped(deal), "url": f"/deal/{deal}?difficulty={page.difficulty}"}


def _span(first: int, last: int) -> str:
    return f"{first:,} to {last:,}"


def _squares(page: DealMap, ringed: int) -> list[dict[str, object]]:
    """Splits each number before its last three digits, which are all that a phone has room for."""
    marks = {deal: mark for mark in MARKS for deal in getattr(page, mark)}
    return [
        {
            **(offer := _offer(page, deal)),
            "thousands": offer["number"][:-3] if page.last <= WIDEST_SQUARE else "",
            "units": offer["number"][-3:],
            "mark": (mark := marks.get(deal, "untried")),
            "words": MARKS.get(mark, "not tried"),
            "is_ringed": deal == ringed,
        }
        for deal in range(page.first, page.last + 1)
    ]


def _counts(*stretches: Stretch) -> str:
    """Words the counts, such as "98 won, 2 lost", leaving out any zero."""
    totals = {MARKS[mark]: sum(getattr(each, mark) for each in stretches) for mark in MARKS}
    return ", ".join(f"{total:,} {words}" for words, total in totals.items() if total)


def _stretch(page: DealMap, stretch: Stretch) -> dict[str, object]:
    return {
        "span": _span(stretch.first, stretch.last),
        "counts": _counts(stretch),
        "url": _map_url(page.difficulty, stretch.first_tried),
        "is_here": stretch.first == page.first,
        "won": stretch.won,
        "size": stretch.last - stretch.first + 1,
    }
