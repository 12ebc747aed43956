"""Rate limits and quotas, each well above real play. docs/limits.md lists them."""

import time

from django.conf import settings
from limits import parse
from prometheus_client import Counter

from accounts.counting import Holdings, Windows

MEGABYTE = 1_000_000

_REFUSALS = Counter("freecell_limit_refusals", "Requests refused by a limit", ["limit"])

# The counts that `pooling` shares with the other processes.
POOLED: dict[str, Windows | Holdings] = {}


class Limit:
    """How often a caller may do something."""

    def __init__(self, what: str, rate: str, pooled: bool = True) -> None:
        self.what = what
        self.rate = parse(rate)
        self.message = f"Too many {what}: the limit is {self.rate}. Wait a little, and try again."
        self._windows = Windows(self.rate.amount, self.rate.get_expiry())
        if pooled:
            POOLED[what] = self._windows

    def allows(self, who: object) -> bool:
        """Count one use, and say whether it is within the limit."""
        if not settings.RATE_LIMITS_ON or self._windows.use(str(who)):
            return True
        _REFUSALS.labels(self.what).inc()
        return False


class Quota:
    """How many of something a caller may hold at once."""

    def __init__(self, what: str, most: int, pooled: bool = True, message: str = "") -> None:
        self.what, self.most = what, most
        self.message = message or f"Too many {what}: the limit is {most:,} at once."
        self._holdings = Holdings(most)
        if pooled:
            POOLED[what] = self._holdings

    def take(self, who: object, amount: int = 1) -> bool:
        """Whether there was room for that much more. If so, it must be given back."""
        if not settings.RATE_LIMITS_ON or self._holdings.take(str(who), amount):
            return True
        _REFUSALS.labels(self.what).inc()
        return False

    def give_back(self, who: object, amount: int = 1) -> None:
        if settings.RATE_LIMITS_ON:
            self._holdings.give_back(str(who), amount)


class Allowance:
    """How many bytes a caller may store in any one hour.

    It adds up short slots, since a fixed hour would allow twice as much around its end.
    """

    SLOT_SECONDS, SLOTS = 600, 7

    def __init__(self, what: str, most: int) -> None:
        self.what, self.most = what, most
        self.message = (
            f"Too much {what}: the limit is {most // MEGABYTE} MB an hour. "
            "All that came before is saved. Try again later."
        )
        self._slots = POOLED[what] = Windows(most, self.SLOT_SECONDS * self.SLOTS)

    def has_room(self, who: object) -> bool:
        if not settings.RATE_LIMITS_ON:
            return True
        if sum(self._slots.used(self._slot(who, back)) for back in range(self.SLOTS)) < self.most:
            return True
        _REFUSALS.labels(self.what).inc()
        return False

    def count(self, who: object, size: int) -> None:
        if settings.RATE_LIMITS_ON:
            self._slots.add(self._slot(who, 0), size)

    def _slot(self, who: object, back: int) -> str:
        return f"{who} {int(time.time()) // self.SLOT_SECONDS - back}"


# Counted by address, which a whole school may share.
GUESTS = Limit("new guests", "3000 per hour")
SOCKETS = Limit("new sockets", "6000 per minute")
PICTURES = Limit("link previews", "300 per minute")
SOCKETS_OF_ADDRESS = Quota("sockets open from this address", 2000)
CONNECTIONS = Quota("connections from this address", 6000, pooled=False)
SEARCHES_OF_ADDRESS = Quota("searches from this address", 300, pooled=False)
STORAGE_OF_ADDRESS = Allowance("stored from this address", 85 * MEGABYTE)
MEMORY = Quota(
    "memory held for this address",
    80 * MEGABYTE,
    pooled=False,
    message="Too much is open from this address at once. Close some tabs, and try again.",
)
# Counted by player, or by address where a stranger may ask.
DEAL_CHECKS = Limit("deal checks", "1200 per minute")
REVIEWS = Limit("new reviews", "60 per minute")
# Counted by player. A key held down repeats about 30 times a second.
GAMES = Limit("new games", "120 per minute")
IMPORTS = Limit("imports", "60 per minute")
CONTESTS = Limit("new contests", "60 per minute")
ENTRIES = Limit("requests to enter contests", "120 per minute")
COMMANDS = Limit("commands", "600 per 10 seconds")
HINTS = Limit("hints", "100 per 10 seconds")
PREFERENCES = Limit("changes of preferences", "120 per minute")
SOCKETS_OF_PLAYER = Quota("sockets open", 100)
SEARCHES = Quota("searches waiting", 64)
STORAGE_OF_PLAYER = Allowance("stored by one player", 25 * MEGABYTE)
# Counted by socket, so that watchers and frames that are not commands are covered too.
FRAMES = Limit("frames", "600 per 10 seconds", pooled=False)
