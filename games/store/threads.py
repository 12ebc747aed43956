"""Database work for the event loop, on threads of its own.

Django's shared sync thread would put every move behind the slowest query of any socket.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

# The database's own trouble, rather than a query's. PostgreSQL reports a write to a standby, and
# some failures of its disk, as internal errors.
DATABASE_FAILURES = (OperationalError, InterfaceError, InternalError)


def _discard_dead_connections() -> None:
    connection.close()
    # Left to find its own, the pool would pause for seconds after each.
    if pool := getattr(connection, "pool", None):
        pool.check()


class DatabaseThread:
    """Keeps its connection, so it never queues behind requests for one from the pool."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)
        self._unreachable_at, self._why_unreachable = -math.inf, ""

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work` must be safe to repeat."""
        queued_at = time.monotonic()

        def reconnecting() -> T:
            self._connect(queued_at)
            try:
                return work(*args, **kwargs)
            except DATABASE_FAILURES:
                # The kept connection may have died long ago, with a restart of the database.
                if not connection.is_usable():
                    _discard_dead_connections()
                self._connect(queued_at)
                return work(*args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._executor, reconnecting)

    def _connect(self, queued_at: float) -> None:
        """A failure takes seconds, so it answers for all the work that was waiting behind it."""
        if queued_at < self._unreachable_at:
            raise OperationalError(self._why_unreachable)
        try:
            connection.ensure_connection()
        except DATABASE_FAILURES as error:
            self._unreachable_at, self._why_unreachable = time.monotonic(), str(error)
            raise

    def disconnect(self) -> None:
        self._executor.submit(lambda: connection.close()).result()


reading = DatabaseThread("reader")
writing = DatabaseThread("writer")
# For writes of many statements, such as the end of a game. Moves need not wait behind those, except
# on SQLite: it has one lock for all writers, and a second thread would only sleep and try again.
settling = writing if connection.vendor == "sqlite" else DatabaseThread("settler")
