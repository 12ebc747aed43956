"""A whole game in one compact answer, for the replay page."""

from msgspec import Struct

from games.domain.events import Moved, Record, Redone, Undone
from games.domain.evolve import clock_after, fold
from games.wire.states import FullGameState


class Happening(Struct, omit_defaults=True, gc=False):
    """`ms` is the game's clock. One `undone` or `redone` covers a move and its followers."""

    type: str
    ms: int
    move: str | None = None
    cards: int = 1
    auto: bool = False


class Replay(Struct):
    """`player` is null for a guest."""

    state: FullGameState
    player: str | None
    events: list[Happening]


def happenings(records: list[Record]) -> list[Happening]:
    """The events that change the board."""
    clock, found = fold(records[:1]).clock, []
    for record in records:
        clock = clock_after(clock, record)
        match record.event:
            case Moved(move, cards, auto):
                found.append(Happening("moved", clock.banked_ms, move, cards, auto))
            case Undone() | Redone() as event:
                found.append(Happening(str(event.__struct_config__.tag), clock.banked_ms))
    return found
