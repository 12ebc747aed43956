"""Divides a win's moves over par among their causes, so that the parts add up exactly."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from games.rules.cards import Card
from games.solver.slips import Slip, SlipKind

PartKind: TypeAlias = SlipKind | Literal["detours", "rest"]

# A difference of one move is too often the noise of two searches, so it goes to the rest.
LEAST_COST = 2
PLACES_NAMED = 8


class Place(Struct, omit_defaults=True):
    """A place is where `cost` moves went. A slip has `until` and `card`; a detour has the rest."""

    at: int
    cost: int
    until: int | None = None
    card: Card | None = None
    better: str | None = None
    reason: str | None = None


class OverParPart(Struct):
    """A part is all the moves with one cause. `places` has only the costliest of them."""

    kind: PartKind
    moves: int
    places: list[Place]


def account_for(
    over_par: int, slips: Sequence[Slip], detours: Sequence[Place]
) -> list[OverParPart]:
    """Returns the parts, the largest first. The last is the rest, which may be below zero."""
    parts = []
    for kind in get_args(SlipKind):
        places = [Place(s.at, s.cost, s.until, s.card) for s in slips if s.kind == kind]
        parts.append(OverParPart(kind, sum(place.cost for place in places), _costliest(places)))
    named = _costliest(_beyond_slips(detours, slips))
    parts.append(OverParPart("detours", sum(place.cost for place in named), named))
    parts = sorted((part for part in parts if part.moves), key=lambda part: -part.moves)
    return [*parts, OverParPart("rest", over_par - sum(part.moves for part in parts), [])]


def _beyond_slips(detours: Sequence[Place], slips: Sequence[Slip]) -> list[Place]:
    """Takes off each detour what a slip already counts for the same move."""
    repeated: set[int] = set()
    counted: Counter[int | None] = Counter()
    for slip in slips:
        if slip.kind == "repeated":
            repeated.update(range(slip.at, slip.until + 1))
        else:
            counted.update({slip.at: slip.cost, slip.until: slip.cost})
    return [
        Place(detour.at, cost, better=detour.better)
        for detour in detours
        if detour.at not in repeated and (cost := detour.cost - counted[detour.at]) >= LEAST_COST
    ]


def _costliest(places: list[Place]) -> list[Place]:
    """Picks the costliest places, and returns them in the order of the game."""
    costliest = sorted(places, key=lambda place: -place.cost)[:PLACES_NAMED]
    return sorted(costliest, key=lambda place: place.at)
