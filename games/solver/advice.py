"""What Curio says about a position."""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.rules.cards import Card

HintVerdict: TypeAlias = Literal["winning", "suggestion", "lost", "blocked"]


class Advice(Struct, frozen=True):
    """`rewind` is how many undos reach the last position known to be winnable."""

    verdict: HintVerdict
    explanation: str
    move: str | None = None
    cards: tuple[Card, ...] = ()
    goal: Card | None = None
    moves_to_win: int | None = None
    rewind: int | None = None
    can_deepen: bool = False
