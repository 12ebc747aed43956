"""Turns a device's times, which may be anything, into times that a game can be stored with."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from games.domain.clock import LONGEST_GAP_MS

# A date older than this, or a longer wait between two commands, shows that a clock was wrong.
LONGEST_OFFLINE_MS = 365 * 24 * 3600 * 1000
# Clocks that differ by less are taken to agree, since a request takes time to arrive.
AGREEING_MS = 5000


def clock_error(sent_at: int | None, now: int) -> int:
    """How far the device's clock is behind the server's."""
    return 0 if sent_at is None or abs(now - sent_at) < AGREEING_MS else now - sent_at


def fitted(times: Sequence[int], *, now: int, earliest: int = 0) -> list[int]:
    """Moves the times as little as will put them in order between `earliest` and `now`.

    They move together, so that a wrong clock changes a game's date and not its pace.

    >>> fitted([900, 950, 940, 1000], now=500)
    [390, 440, 440, 500]
    """
    offsets = list(accumulate((_gap(*pair) for pair in pairwise(times)), initial=0))
    ending_now = now - offsets[-1]
    is_believable = times[0] >= now - LONGEST_OFFLINE_MS
    start = min(max(times[0], earliest), ending_now) if is_believable else ending_now
    return [max(start + offset, earliest, now - LONGEST_OFFLINE_MS) for offset in offsets]


def _gap(before: int, after: int) -> int:
    return LONGEST_GAP_MS if after - before > LONGEST_OFFLINE_MS else max(after - before, 0)
