"""The solver's two lanes, and fair turns in them."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from prometheus_client import Gauge

from accounts import limits
from accounts.callers import current_caller
from games.services.errors import Unavailable, take
from games.solver.process import Busy, SolverProcess

T = TypeVar("T")

_QUEUE = Gauge("freecell_solver_queue", "Searches running or waiting", ["lane"])


class Lane:
    """Each address has one job in the process's queue at a time, and its players take turns."""

    def __init__(self, name: str) -> None:
        self.process = SolverProcess()
        self._turns: dict[object, asyncio.Lock] = {}
        self._waiting: Counter[object] = Counter()
        self._queue = _QUEUE.labels(name)

    async def run(
        self,
        who: object,
        job: Callable[..., T],
        *arguments: Any,
        on_submit: Callable[[Future[T]], None] = lambda future: None,
    ) -> T:
        """`job(solver, *arguments)`. Cancelling the caller stops the search."""
        take(limits.SEARCHES, who)
        self._queue.inc()
        self._waiting[who] += 1
        try:
            async with self._turns.setdefault(who, asyncio.Lock()), current_caller().place(self):
                future = self.process.submit(job, *arguments)
                on_submit(future)
                try:
                    return await asyncio.wrap_future(future)
                finally:
                    self.process.cancel(future)
        except Busy:
            raise Unavailable("solver_busy", "Curio is very busy. Try again shortly.") from None
        except BrokenProcessPool:
            raise Unavailable("solver_failed", "Curio stopped unexpectedly. Ask again.") from None
        finally:
            limits.SEARCHES.give_back(who)
            self._queue.dec()
            self._waiting[who] -= 1
            if not self._waiting[who]:
                del self._waiting[who], self._turns[who]


# Searches of a few milliseconds never queue behind ones of several seconds.
QUICK = Lane("quick")
DEEP = Lane("deep")
