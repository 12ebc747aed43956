"""What Curio says about a position."""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.rules.cards import Card

HintVerdict: TypeAlias = Literal["winning", "suggestion", "lost", "blocked"]


class Advice(Struct, frozen=True):
    """`rewind` is how many undos reach the last position known to be winnable.

    They take back `rewind_moves` moves, counting the cards that went home by themselves.
    """

    verdict: HintVerdict
    explanation: str
    move: str | None = None
    cards: tuple[Card, ...] = ()
    goal: Card | None = None
    moves_to_win: int | None = None
    rewind: int | None = None
    rewind_moves: int | None = None
    can_deepen: bool = False
