"""Rate limits, each well above real play. docs/running.md lists them."""

from django.conf import settings
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

_limiter = FixedWindowRateLimiter(MemoryStorage())


class Limit:
    def __init__(self, what: str, rate: str) -> None:
        self.what = what
        self.rate = parse(rate)
        self.message = f"Too many {what}: the limit is {self.rate}. Wait a little, and try again."

    def allows(self, who: object) -> bool:
        """Count one use, and say whether it is within the limit."""
        return not settings.RATE_LIMITS_ON or _limiter.hit(self.rate, self.what, str(who))


# Counted by address, which a whole school may share.
GUESTS = Limit("new guests", "600 per hour")
SOCKETS = Limit("new sockets", "1200 per minute")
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
# Counted by socket, so that watchers and frames that are not commands are covered too.
FRAMES = Limit("frames", "600 per 10 seconds")
