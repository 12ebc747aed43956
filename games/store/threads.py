"""The threads that run database work for the event loop.

Django's one shared thread would make every move wait behind the slowest query of any socket.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction

from accounts.fair_use.callers import current_caller, current_share, serving
from games.store import deadline, giving_way

P = ParamSpec("P")
T = TypeVar("T")

# These errors mean that the database is in trouble, not that a query is wrong. PostgreSQL reports
# a write to a standby, and some failures of its disk, as internal errors.
DATABASE_FAILURES = (OperationalError, InterfaceError, InternalError)

# After work has waited long and then failed, other work fails at once for this long.
SHARED_FOR_SECONDS = 0.5
LONG_WAIT_SECONDS = 1
# A caller gives up after this long, even if the thread is stuck, as it would be on a dead disk.
LONGEST_WAIT_SECONDS = 8


class DatabaseThread:
    """A thread that keeps its own connection, so it never waits for one from the pool."""

    def __init__(self, name: str, on_start: Callable[[], None] | None = None) -> None:
        self._executor = ThreadPoolExecutor(1, name, on_start)
        self.failed_at = -math.inf  # by `time.monotonic`
        self._stalled_until, self._why_stalled = -math.inf, ""

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `work`, which must be safe to repeat, and charges its time to the current caller."""
        done = asyncio.wrap_future(self._submit(partial(work, *args, **kwargs)))
        try:
            async with asyncio.timeout(deadline.seconds() and LONGEST_WAIT_SECONDS):
                return await done
        except TimeoutError:
            raise self._unanswered() from None

    def run_and_wait(self, work: Callable[[], T]) -> T:
        """`run`, for a caller on another thread."""
        done = self._submit(work)
        try:
            return done.result(deadline.seconds() and LONGEST_WAIT_SECONDS)
        except TimeoutError:
            done.cancel()
            raise self._unanswered() from None

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        queued_at, caller, share = time.monotonic(), current_caller(), current_share()

        def charged() -> T:
            with serving(caller, share), share.charging():
                return self._failing_together(queued_at, work)

        return self._executor.submit(charged)

    def _unanswered(self) -> OperationalError:
        self.failed_at = time.monotonic()
        return OperationalError("the database has not answered")

    def _failing_together(self, queued_at: float, work: Callable[[], T]) -> T:
        """Runs `work`, or fails at once if it was queued behind work that took seconds to fail."""
        if queued_at < self._stalled_until:
            raise OperationalError(self._why_stalled)
        started = time.monotonic()
        try:
            return _reconnecting(work, give_up_at=started + LONG_WAIT_SECONDS)
        except DATABASE_FAILURES as error:
            self.failed_at = time.monotonic()
            if self.failed_at > started + LONG_WAIT_SECONDS:
                self._stalled_until = self.failed_at + SHARED_FOR_SECONDS
                self._why_stalled = str(error)
            raise

    def disconnect(self) -> None:
        self._executor.submit(lambda: connection.close()).result()


def _reconnecting(work: Callable[[], T], give_up_at: float) -> T:
    try:
        return work()
    except DATABASE_FAILURES:
        if time.monotonic() > give_up_at or connection.is_usable():
            raise
    # The kept connection has died, perhaps long ago with a restart of the database.
    connection.close()
    # Left to find its own dead connections, the pool would pause for seconds after each.
    if pool := getattr(connection, "pool", None):
        pool.drain()
    return work()


reading = DatabaseThread("reader")
writing = DatabaseThread("writer", on_start=giving_way.never_give_way)
# This thread takes writes of many statements, such as the end of a game, so that moves need not
# wait behind them. SQLite has one lock for all writers, so there it is the same thread.
slow_writing = writing if connection.vendor == "sqlite" else DatabaseThread("slow-writer")


def write_between_moves(write: Callable[[], T]) -> T:
    """Runs `write`, on SQLite in the thread that commits moves.

    SQLite has one lock for all writers. A move that found it taken would sleep before it tried
    again, for longer than the write lasts. A caller inside a transaction has the lock already.
    """
    if connection.vendor == "sqlite" and transaction.get_autocommit():
        return writing.run_and_wait(write)
    return write()
