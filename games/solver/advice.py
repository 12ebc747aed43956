"""What Curio says about a position."""

from typing import Literal, TypeAlias

from msgspec import Struct

from games.rules.cards import Card

# "unknown" takes the place of "suggestion" when only the verdict was asked for.
HintVerdict: TypeAlias = Literal["winning", "suggestion", "unknown", "lost", "blocked"]


class Trap(Struct, frozen=True):
    """A tempting move that is proved to lose. `line` follows it, and shows the dead end."""

    move: str
    warning: str
    explanation: str
    line: list[str]
    stuck: tuple[Card, ...]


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
    trap: Trap | None = None
