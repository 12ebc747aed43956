"""Counters that keep each caller's recent use in this process's memory.

The `limits` library has a memory storage too, but it starts a thread that reads every key up to a
hundred times a second, which slows every move.
"""

import threading
import time
from dataclasses import dataclass

from cachetools import TTLCache

# A counter that holds this many callers forgets the one that it saw longest ago.
MOST_CALLERS = 100_000


@dataclass(slots=True)
class _Window:
    total: int = 0


class FixedWindows:
    """Adds up each caller's use in a period that begins with their first use."""

    def __init__(self, seconds: float) -> None:
        self._lock = threading.Lock()
        self._windows = TTLCache[str, _Window](MOST_CALLERS, seconds, time.monotonic)

    def add(self, who: str, amount: int = 1) -> int:
        """Returns the caller's total in the current period."""
        with self._lock:
            try:
                window = self._windows[who]
            except KeyError:
                window = self._windows[who] = _Window()
            window.total += amount
            return window.total


class LastHour:
    """Adds up each caller's use in the last 60 to 70 minutes.

    It counts in ten-minute slots, because a fixed hour would allow twice as much around its end.
    """

    SLOT_SECONDS, SLOTS = 600, 7

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._slots: TTLCache[str, dict[int, int]] = TTLCache(
            MOST_CALLERS, self.SLOT_SECONDS * self.SLOTS
        )

    def total(self, who: str) -> int:
        with self._lock:
            return sum(self._recent_slots(who, self._current_slot()).values())

    def add(self, who: str, amount: int) -> None:
        now = self._current_slot()
        with self._lock:
            self._recent_slots(who, now)[now] += amount

    def _current_slot(self) -> int:
        return int(time.time()) // self.SLOT_SECONDS

    def _recent_slots(self, who: str, now: int) -> dict[int, int]:
        """Returns the caller's use by slot. Opening a new slot drops those that are too old."""
        try:
            slots = self._slots[who]
        except KeyError:
            slots = {}
        if now not in slots:
            kept = {slot: used for slot, used in slots.items() if slot > now - self.SLOTS}
            slots = self._slots[who] = {**kept, now: 0}
        return slots
