"""Works out a player's map of the numbered deals: which they have won, lost or left open."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import count

from django.db.models import Case, Q, When
from msgspec import Struct

from games import hooks
from games.domain.difficulties import (
    DIFFICULTIES,
    EASY,
    NUMBERED,
    RATED,
    Difficulty,
    difficulty_named,
)
from games.models import GameSummary
from games.rules.deals import LAST_DEAL, parse_deal_number
from games.rules.errors import BadInput

DEALS_A_PAGE = 100
# Only this many games are searched for deals played in order. Among more, random deals would
# often be neighbours by chance.
RECENT_GAMES = 100


class Mark(IntEnum):
    """What a game says about its deal. A deal with several games shows the highest mark."""

    lost = 1
    open = 2
    won = 3


class Stretch(Struct):
    """A range of numbers, with how many of them have each mark, and the lowest that has any."""

    first: int
    last: int
    first_tried: int
    won: int
    lost: int
    open: int


class DealMap(Struct):
    """One page of the map. A number from `first` to `last` that is in no list is untried.

    `next_in_order` is where the player has got to. `overview` covers every deal that they tried.
    """

    difficulty: str
    first: int
    last: int
    won: list[int]
    lost: list[int]
    open: list[int]
    first_not_won: int
    next_in_order: int
    overview: list[Stretch]


def numbered_difficulty(text: str) -> Difficulty:
    if text.strip().lower() in RATED:
        raise BadInput("bad_difficulty", f"Rated deals are marked on the {EASY.label} map.")
    return difficulty_named(text, NUMBERED)


def last_numbered_difficulty(player_id: int | None) -> Difficulty:
    games = GameSummary.objects.filter(owner=player_id, origin="solo", difficulty__in=NUMBERED)
    latest = games.order_by("-started_at").values_list("difficulty", flat=True).first()
    return NUMBERED[latest] if latest else EASY


def number_on_map(text: str) -> int | None:
    """Reads a typed deal number. Blank text gives None."""
    number = parse_deal_number(text) if text.strip() else None
    if number and number < 0:
        raise BadInput("bad_deal", f"The map runs from 1 to {LAST_DEAL:,}.")
    return number


def map_of(player_id: int | None, difficulty: Difficulty, around: int | None = None) -> DealMap:
    """Returns the page that holds deal `around`, or else the one that the player has got to."""
    games = _marked_games(player_id, difficulty) if player_id else []
    numbers = {mark: {deal for deal, each in games if each == mark} for mark in Mark}
    numbers[Mark.open] -= numbers[Mark.won]
    numbers[Mark.lost] -= numbers[Mark.won] | numbers[Mark.open]

    def not_won_from(start: int) -> int:
        return next(number for number in count(start) if number not in numbers[Mark.won])

    first_not_won = not_won_from(1)
    next_in_order = not_won_from(_latest_in_order([deal for deal, _ in games[:RECENT_GAMES]]))
    if next_in_order > LAST_DEAL:
        next_in_order = first_not_won
    page = _block(around or next_in_order, DEALS_A_PAGE)
    ordered = {mark: sorted(each) for mark, each in numbers.items()}
    return DealMap(
        difficulty=difficulty.key,
        first=page[0],
        last=page[-1],
        won=_within(ordered[Mark.won], page),
        lost=_within(ordered[Mark.lost], page),
        open=_within(ordered[Mark.open], page),
        first_not_won=first_not_won,
        next_in_order=next_in_order,
        overview=list(_overview(ordered, page)),
    )


def _marked_games(player_id: int, difficulty: Difficulty) -> list[tuple[int, int]]:
    """Returns the deal and mark of each game that is on the map, newest first.

    A rated game or a contest with as many cells is the same puzzle, so its outcome counts. It is
    never marked open, because the square would not resume it. An import may come with its
    solution, so it does not count.
    """
    same_cells = [key for key, each in DIFFICULTIES.items() if each.cells == difficulty.cells]
    games = GameSummary.objects.filter(
        Q(counts=True) | Q(outcome="", origin="solo", difficulty=difficulty.key),
        owner=player_id,
        origin__in=("solo", "contest"),
        difficulty__in=same_cells,
        deal__gt=0,
    ).exclude(pk__in=hooks.secrecy().withheld_games_of(player_id) - {None})
    mark = Case(
        When(outcome="won", then=Mark.won.value),
        When(outcome="", then=Mark.open.value),
        default=Mark.lost.value,
    )
    return list(games.order_by("-started_at").values_list("deal", mark))


def _latest_in_order(newest_first: list[int]) -> int:
    """Finds the latest deal whose previous number was played too, or else gives 1.

    >>> _latest_in_order([70_412, 502, 501, 2, 1]), _latest_in_order([70_412])
    (502, 1)
    """
    return next((deal for deal in newest_first if deal - 1 in newest_first), 1)


def _block(number: int, size: int) -> range:
    """
    >>> _block(617, 100), _block(1000, 1000)
    (range(601, 701), range(1, 1001))
    """
    first = number - (number - 1) % size
    return range(first, min(first + size, LAST_DEAL + 1))


def _within(ordered: list[int], block: range) -> list[int]:
    return ordered[bisect_left(ordered, block.start) : bisect_left(ordered, block.stop)]


def _overview(ordered: Mapping[Mark, list[int]], page: range) -> Iterator[Stretch]:
    for block in _blocks_around(page):
        found = {mark.name: _within(numbers, block) for mark, numbers in ordered.items()}
        if lowest := [numbers[0] for numbers in found.values() if numbers]:
            counts = {name: len(numbers) for name, numbers in found.items()}
            yield Stretch(block[0], block[-1], min(lowest), **counts)


def _blocks_around(page: range) -> list[range]:
    """Divides all the numbers into fewer than 80 blocks, which are smallest near the page.

    The page's own thousand is divided into hundreds, the rest of its ten thousand into thousands,
    and so on.
    """
    blocks, size = [page], DEALS_A_PAGE
    while size < LAST_DEAL:
        starts = _block(page.start, size * 10)[::size]
        blocks += [each for start in starts if page.start not in (each := _block(start, size))]
        size *= 10
    return sorted(blocks, key=lambda block: block.start)
