"""Database work for the event loop, on threads of its own.

Django's shared sync thread would put every move behind the slowest query of any socket.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection

from accounts.fair_use.callers import current_caller, current_share, serving
from games.store import deadline

P = ParamSpec("P")
T = TypeVar("T")

# The database's own trouble, rather than a query's. PostgreSQL reports a write to a standby, and
# some failures of its disk, as internal errors.
DATABASE_FAILURES = (OperationalError, InterfaceError, InternalError)

# Work that arrives this soon after a long wait has failed shares that failure.
SHARED_FOR_SECONDS = 0.5
LONG_WAIT_SECONDS = 1
# Even a thread that is stuck where no deadline reaches, as on a dead disk, is not waited for.
LONGEST_WAIT_SECONDS = 8


class DatabaseThread:
    """Keeps its connection, so it never queues behind requests for one from the pool."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)
        self.failed_at = -math.inf  # by `time.monotonic`
        self._stalled_until, self._why_stalled = -math.inf, ""

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work` must be safe to repeat. Its time is charged to whoever is being served."""
        queued_at, spent = time.monotonic(), 0.0
        caller, share = current_caller(), current_share()

        def timed() -> T:
            nonlocal spent
            started = time.thread_time()
            try:
                with serving(caller, share):
                    return self._failing_together(queued_at, partial(work, *args, **kwargs))
            finally:
                spent = time.thread_time() - started

        try:
            async with asyncio.timeout(deadline.seconds() and LONGEST_WAIT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._executor, timed)
        except TimeoutError:
            self.failed_at = time.monotonic()
            raise OperationalError("the database has not answered") from None
        finally:
            share.charge(spent)

    def _failing_together(self, queued_at: float, work: Callable[[], T]) -> T:
        """A failure that took seconds answers for all the work that was waiting behind it."""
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
writing = DatabaseThread("writer")
# For writes of many statements, such as the end of a game. Moves need not wait behind those, except
# on SQLite: it has one lock for all writers, and a second thread would only sleep and try again.
slow_writing = writing if connection.vendor == "sqlite" else DatabaseThread("settler")
