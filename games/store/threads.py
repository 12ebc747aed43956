"""Database work for the event loop, on threads of its own.

Django's shared sync thread would put every move behind the slowest query of any socket.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThread:
    """Keeps its connection, so it never queues behind requests for one from the pool."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work` must be safe to repeat."""

        def reconnecting() -> T:
            try:
                return work(*args, **kwargs)
            except (OperationalError, InterfaceError):
                # The kept connection may have died long ago, with a restart of the database.
                connection.close()
                return work(*args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._executor, reconnecting)

    def disconnect(self) -> None:
        self._executor.submit(lambda: connection.close()).result()


reading = DatabaseThread("reader")
writing = DatabaseThread("writer")
