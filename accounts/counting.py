"""What the limits count. Every check is answered from this process's memory.

`accounts.pooling` adds the other processes' counts in the background, through the two
`reconcile` methods.
"""

import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

# A count for one caller, and the seconds left of the window that it belongs to.
Uses: TypeAlias = tuple[int, float]


@dataclass(slots=True)
class _Window:
    ends: float
    used: int = 0
    unreported: int = 0


class Windows:
    """Each caller's uses in a fixed period, which begins with the first of them."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._lock = threading.RLock()
        self._windows: OrderedDict[str, _Window] = OrderedDict()  # oldest first
        self._changed: dict[str, _Window] = {}

    def use(self, who: str) -> bool:
        """Counts one use, if there is room for it."""
        with self._lock:
            if self.used(who) >= self._most:
                return False
            self.add(who, 1)
            return True

    def used(self, who: str) -> int:
        window = self._windows.get(who)
        return window.used if window and window.ends > time.monotonic() else 0

    def add(self, who: str, uses: int) -> None:
        now = time.monotonic()
        with self._lock:
            window = self._windows.get(who)
            if not window or window.ends <= now:
                self._forget_ended(now)
                window = self._windows[who] = _Window(now + self._seconds)
                self._windows.move_to_end(who)
            window.used += uses
            window.unreported += uses
            self._changed[who] = window

    def reconcile(self, add_up: Callable[[dict[str, Uses]], list[Uses]]) -> None:
        """`add_up` gets the new uses, and gives each of those callers' total in all processes.

        If it fails they are not offered again: it may have counted them, and counting twice
        could lock out a fair player.
        """
        with self._lock:
            changed, self._changed = self._changed, {}
            now, news = time.monotonic(), {}
            for who, window in changed.items():
                if window.ends > now:
                    news[who] = window.unreported, window.ends - now
                    window.unreported = 0
        if not news:
            return
        totals = add_up(news)
        with self._lock:
            for who, (total, seconds_left) in zip(news, totals, strict=True):
                window = changed[who]
                window.used = max(window.used, total + window.unreported)
                window.ends = min(window.ends, time.monotonic() + seconds_left)

    def _forget_ended(self, now: float) -> None:
        while self._windows and next(iter(self._windows.values())).ends <= now:
            who, _ = self._windows.popitem(last=False)
            self._changed.pop(who, None)


class Holdings:
    """How many of something each caller holds at this moment."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._lock = threading.Lock()
        self._here: Counter[str] = Counter()
        self._elsewhere: dict[str, int] = {}
        self._changed: set[str] = set()
        self._reported: set[str] = set()

    def take(self, who: str, amount: int = 1) -> bool:
        with self._lock:
            if not self._has_room(who, amount):
                return False
            self._here[who] += amount
            self._changed.add(who)
            return True

    def give_back(self, who: str, amount: int = 1) -> None:
        with self._lock:
            self._here[who] -= amount
            if self._here[who] <= 0:
                del self._here[who]
            if who in self._here or who in self._reported:
                self._changed.add(who)
            else:
                self._changed.discard(who)  # or it would grow for ever where nothing reconciles

    def reconcile(self, compare: Callable[[dict[str, int]], list[int]]) -> None:
        """`compare` gets what some callers hold here, and gives what they hold elsewhere."""
        with self._lock:
            changed, self._changed = self._changed, set()
            news = {who: self._here[who] for who in changed}
            self._reported |= changed
        counts = compare(news)
        with self._lock:
            for who, count in zip(news, counts, strict=True):
                self._elsewhere[who] = count
                if count and not self._has_room(who, 1):
                    self._changed.add(who)  # asked again, until there is room
                elif not news[who] and who not in self._here:
                    del self._elsewhere[who]
                    self._reported.discard(who)

    def report_all(self) -> None:
        with self._lock:
            self._changed.update(self._here)

    def start_afresh(self) -> None:
        """Forget the other processes, and tell them everything at the next chance."""
        with self._lock:
            self._elsewhere.clear()
            self._reported.clear()
            self._changed = set(self._here)

    def _has_room(self, who: str, amount: int) -> bool:
        return self._here[who] + self._elsewhere.get(who, 0) + amount <= self._most
