"""Moves as text: source, destination and, into an empty column, ``v`` with a hexadecimal count."""

import re
from functools import lru_cache

from msgspec import Struct

from games.rules.errors import IllegalMove, shortened

MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-f]))?")


class Move(Struct, frozen=True, gc=False):
    """What a player asks for. Without a count, the destination implies it."""

    source: str
    target: str
    count: int | None = None


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """
    >>> parse_move("83va")
    Move(source='8', target='3', count=10)
    """
    match = MOVE.fullmatch(text.strip().lower())
    if not match:
        raise IllegalMove.because("bad_notation", text=shortened(text))
    source, target, count = match.groups()
    return Move(source, target, int(count, 16) if count else None)


def spell(source: str, target: str, count_into_empty: int = 1) -> str:
    """
    >>> spell("3", "a"), spell("8", "3", 10)
    ('3a', '83va')
    """
    return f"{source}{target}v{count_into_empty:x}" if count_into_empty > 1 else source + target
