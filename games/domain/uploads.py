"""What a device sends of a game that it played with no network. These are shapes on the wire."""

from collections.abc import Container, Sequence
from itertools import dropwhile
from typing import Annotated, TypeAlias

from more_itertools import unique_everseen
from msgspec import Meta, Struct

from games.domain.commands import Abandon, AskHint, Chained, MakeMove, Pause, Redo, Resume, Undo
from games.domain.state import MOST_EVENTS

# Milliseconds since the epoch by the device's clock, within the range of JavaScript's dates.
DeviceTime: TypeAlias = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class TimedMove(MakeMove, frozen=True, kw_only=True, tag="move"):
    at: DeviceTime | None = None


class TimedUndo(Undo, frozen=True, kw_only=True, tag="undo"):
    at: DeviceTime | None = None


class TimedRedo(Redo, frozen=True, kw_only=True, tag="redo"):
    at: DeviceTime | None = None


class TimedAbandon(Abandon, frozen=True, kw_only=True, tag="abandon"):
    at: DeviceTime | None = None


class TimedPause(Pause, frozen=True, kw_only=True, tag="pause"):
    at: DeviceTime | None = None


class TimedResume(Resume, frozen=True, kw_only=True, tag="resume"):
    at: DeviceTime | None = None


class TimedHint(AskHint, frozen=True, kw_only=True, tag="hint"):
    """A hint that the device's own solver gave."""

    at: DeviceTime | None = None


TimedCommand: TypeAlias = (
    TimedMove | TimedUndo | TimedRedo | TimedAbandon | TimedPause | TimedResume | TimedHint
)


class DeviceDeal(Struct, frozen=True):
    """The deal of a game that was begun offline."""

    deal: int
    difficulty: str
    at: DeviceTime
    by_number: bool = False


class Upload(Struct, frozen=True):
    """`account` is whom the device kept the game for, or null for a guest.

    `sent_at` is the device's time as it sends this, by which a wrong clock is corrected.
    """

    account: int | None = None
    dealt: DeviceDeal | None = None
    commands: Annotated[list[TimedCommand], Meta(max_length=MOST_EVENTS)] = []
    sent_at: DeviceTime | None = None


def still_to_play(
    commands: Sequence[TimedCommand], stored_ids: Container[str | None], head: str | None
) -> list[TimedCommand]:
    """The commands that come after the last one that the game has.

    A pause, a resume or a hint that changed nothing leaves no id in the game. It must not be
    played again at a later position, where it would change something.
    """
    start = next((n for n in range(len(commands), 0, -1) if commands[n - 1].id in stored_ids), 0)
    rest = list(unique_everseen(commands[start:], lambda each: each.id))
    seen = next((each.id for each in reversed(commands[:start]) if isinstance(each, Chained)), head)
    if seen != head:  # the game has been played on since
        return list(dropwhile(lambda each: not isinstance(each, Chained), rest))
    return rest
