"""The failures that a client is told about in words, on the socket and through REST alike."""

import logging
import threading

import msgspec
from cachetools import TTLCache, cached

from games.errors import Unavailable
from games.rules.errors import BadInput, Refusal
from games.store.threads import DATABASE_FAILURES
from games.wire.wording import in_plain_words

logger = logging.getLogger(__name__)

REFUSABLE = (Refusal, msgspec.ValidationError, *DATABASE_FAILURES)
LOG_AGAIN_SECONDS = 10


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, msgspec.ValidationError):
        return BadInput("bad_request", in_plain_words(error))
    _log_failure(str(error))
    return Unavailable("unavailable", "The server cannot use its database. Try again shortly.")


# Every player meets the same failure every second, and the log may be on the disk that is full.
@cached(TTLCache(maxsize=100, ttl=LOG_AGAIN_SECONDS), lock=threading.Lock())
def _log_failure(cause: str) -> None:
    logger.error("The database failed: %s", cause)
