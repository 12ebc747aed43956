"""Adds up the rate limits of all server processes in Redis, with the `limits` library.

Only a background thread talks to Redis, so a slow Redis holds up no request and no move.
"""

import logging
import threading
import time
from collections import Counter

from django.conf import settings
from limits import RateLimitItem
from limits.storage import RedisStorage
from redis import ConnectionPool, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

REPORT_EVERY_SECONDS = 0.25
TIMEOUT_SECONDS = 2


class SharedRates:
    """Reports this process's uses to Redis, and remembers who has used up a limit there."""

    def __init__(self, redis_url: str) -> None:
        connections = ConnectionPool.from_url(
            redis_url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._redis = RedisStorage(redis_url, connections, key_prefix="freecell:limits")
        self._lock = threading.Lock()
        self._unreported: Counter[tuple[str, RateLimitItem]] = Counter()
        self._used_up_until: dict[str, float] = {}
        self._is_cut_off = False

    def is_used_up(self, rate: RateLimitItem, what: str, who: str) -> bool:
        """Says whether an earlier report found that the caller has no uses left."""
        return self._used_up_until.get(rate.key_for(what, who), 0) > time.time()

    def count(self, rate: RateLimitItem, what: str, who: str) -> None:
        """Notes one use for the next report."""
        with self._lock:
            self._unreported[rate.key_for(what, who), rate] += 1

    def report(self) -> None:
        """Sends the new uses to Redis.

        Uses that fail to be sent are dropped. Redis may have counted them, and counting them twice
        could lock out a fair player.
        """
        with self._lock:
            unreported, self._unreported = self._unreported, Counter()
        now = time.time()
        self._used_up_until = {key: end for key, end in self._used_up_until.items() if end > now}
        try:
            for (key, rate), uses in unreported.items():
                if self._redis.incr(key, rate.get_expiry(), uses) >= rate.amount:
                    self._used_up_until[key] = self._redis.get_expiry(key)
                self._is_cut_off = False
        except (RedisError, OSError) as error:
            if not self._is_cut_off:
                logger.warning("Limits are counted in each process until Redis is back: %s", error)
            self._is_cut_off = True

    def keep_reporting(self) -> None:
        while True:
            time.sleep(REPORT_EVERY_SECONDS)
            self.report()


# This is None unless the process is a server that has a Redis.
current: SharedRates | None = None


def start_sharing_rates() -> None:
    global current
    if settings.REDIS_URL and settings.RATE_LIMITS_ON:
        current = SharedRates(settings.REDIS_URL)
        threading.Thread(target=current.keep_reporting, name="limits", daemon=True).start()
