"""The rate limits, quotas and storage allowances. Each is well above what real play needs.

Every check is answered from this process's memory. docs/operators/limits.md lists them all.
"""

import threading
from collections import Counter

import prometheus_client
from django.conf import settings
from limits import parse

from accounts.fair_use import shared_rates
from accounts.fair_use.counting import FixedWindows, LastHour

MEGABYTE = 1_000_000

_REFUSALS = prometheus_client.Counter(
    "freecell_limit_refusals", "Requests refused by a limit", ["limit"]
)


class Limit:
    """A limit on how often a caller may do something.

    A `shared` limit also counts the uses in other server processes, when there is a Redis.
    The limits that every move passes are not shared, because reporting them would slow play.
    """

    def __init__(self, what: str, rate: str, shared: bool = True) -> None:
        self.what = what
        self.rate = parse(rate)
        self.message = f"Too many {what}: the limit is {self.rate}. Wait a little, and try again."
        self.is_shared = shared
        self._uses = FixedWindows(self.rate.get_expiry())

    def allows(self, who: object) -> bool:
        """Counts one use, and says whether it is within the limit."""
        if not settings.RATE_LIMITS_ON:
            return True
        everywhere = shared_rates.current if self.is_shared else None
        if everywhere and everywhere.is_used_up(self.rate, self.what, str(who)):
            return _refuse(self.what)
        if self._uses.add(str(who)) > self.rate.amount:
            return _refuse(self.what)
        if everywhere:
            everywhere.count(self.rate, self.what, str(who))
        return True


class Quota:
    """A limit on how much of something a caller may hold at once in this process."""

    def __init__(self, what: str, most: int, message: str = "") -> None:
        self.what, self.most = what, most
        self.message = message or f"Too many {what}: the limit is {most:,} at once."
        self._lock = threading.Lock()
        self._held: Counter[str] = Counter()

    def take(self, who: object, amount: int = 1) -> bool:
        """Takes that much if there is room, and says whether there was. Give it back afterwards."""
        if not settings.RATE_LIMITS_ON:
            return True
        with self._lock:
            held = self._held[str(who)] + amount
            if held > self.most:
                return _refuse(self.what)
            self._held[str(who)] = held
            return True

    def give_back(self, who: object, amount: int = 1) -> None:
        if not settings.RATE_LIMITS_ON:
            return
        with self._lock:
            held = self._held.pop(str(who), 0) - amount
            if held > 0:
                self._held[str(who)] = held


class Allowance:
    """A limit on how many bytes a caller may store through this process in any one hour."""

    def __init__(self, what: str, most: int) -> None:
        self.what, self.most = what, most
        self.message = (
            f"Too much {what}: the limit is {most // MEGABYTE} MB an hour. "
            "All that came before is saved. Try again later."
        )
        self._stored = LastHour()

    def has_room(self, who: object) -> bool:
        if settings.RATE_LIMITS_ON and self._stored.total(str(who)) >= self.most:
            return _refuse(self.what)
        return True

    def count(self, who: object, size: int) -> None:
        if settings.RATE_LIMITS_ON:
            self._stored.add(str(who), size)


def _refuse(what: str) -> bool:
    """Counts a refusal in the metrics, and returns False."""
    _REFUSALS.labels(what).inc()
    return False


# These are counted by address, which a whole school may share.
GUESTS = Limit("new guests", "3000 per hour")
SOCKETS = Limit("new sockets", "6000 per minute")
PICTURES = Limit("link previews", "300 per minute")
STUDIES = Limit("games studied for insights", "3000 per hour")
SOCKETS_OF_ADDRESS = Quota("sockets open from this address", 2000)
CONNECTIONS = Quota("connections from this address", 6000)
SEARCHES_OF_ADDRESS = Quota("searches from this address", 300)
STORAGE_OF_ADDRESS = Allowance("stored from this address", 85 * MEGABYTE)
MEMORY = Quota(
    "memory held for this address",
    80 * MEGABYTE,
    message="Too much is open from this address at once. Close some tabs, and try again.",
)
# These are counted by player, or by address where a stranger may ask.
DEAL_CHECKS = Limit("deal checks", "1200 per minute")
REVIEWS = Limit("new reviews", "60 per minute")
TRIES = Limit("moves tried in reviews", "120 per minute")
# These are counted by player. A key held down repeats about 30 times a second.
GAMES = Limit("new games", "120 per minute")
PARS = Limit("searches for par", "20 per minute")
IMPORTS = Limit("imports", "60 per minute")
UPLOADS = Limit("uploads of offline games", "120 per minute")
CONTESTS = Limit("new contests", "60 per minute")
ENTRIES = Limit("requests to enter contests", "120 per minute")
CLUBS = Limit("new clubs", "20 per hour")
CLUB_CHANGES = Limit("changes to clubs", "120 per minute")
COMMANDS = Limit("commands", "600 per 10 seconds", shared=False)
HINTS = Limit("hints", "100 per 10 seconds")
PREFERENCES = Limit("changes of preferences", "120 per minute")
SOCKETS_OF_PLAYER = Quota("sockets open", 100)
SEARCHES = Quota("searches waiting", 64)
STORAGE_OF_PLAYER = Allowance("stored by one player", 25 * MEGABYTE)
# This is counted by socket, so that watchers and frames that are not commands are covered too.
FRAMES = Limit("frames", "600 per 10 seconds", shared=False)
