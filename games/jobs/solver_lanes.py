"""The queues for the solver's processes: one for quick searches, and one for deep ones."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar

from prometheus_client import Gauge

from accounts.fair_use import limits
from accounts.fair_use.callers import current_caller
from games.errors import Unavailable, take
from games.rules.errors import Refusal
from games.solver.process import MOST_JOBS, Busy, SolverProcess

T = TypeVar("T")

_QUEUE = Gauge("freecell_solver_queue", "Searches running or waiting", ["lane"])


class Lane:
    """One solver process and its queue. Each player, and each address, has one job in at a time."""

    def __init__(self, name: str) -> None:
        self.process = SolverProcess()
        self._turns: dict[object, asyncio.Lock] = {}
        self._waiting: Counter[object] = Counter()
        self._queue = _QUEUE.labels(name)

    @contextmanager
    def place(self, who: object) -> Iterator[None]:
        """Holds a place in the queue. If it is full, this raises before anything is charged."""
        if self._waiting.total() >= MOST_JOBS:
            raise Unavailable("solver_busy", "Curio is very busy. Try again shortly.")
        take(limits.SEARCHES, who)
        try:
            take(limits.SEARCHES_OF_ADDRESS, address := current_caller().address or who)
        except Refusal:
            limits.SEARCHES.give_back(who)
            raise
        self._queue.inc()
        self._waiting[who] += 1
        try:
            yield
        finally:
            limits.SEARCHES.give_back(who)
            limits.SEARCHES_OF_ADDRESS.give_back(address)
            self._queue.dec()
            self._waiting[who] -= 1
            if not self._waiting[who]:
                del self._waiting[who]
                self._turns.pop(who, None)

    async def run(self, who: object, job: Callable[..., T], *arguments: Any) -> T:
        """Gives `job(solver, *arguments)`. Cancelling the caller stops the search."""
        with self.place(who):
            return await self.run_in_place(who, job, *arguments)

    async def run_in_place(
        self,
        who: object,
        job: Callable[..., T],
        *arguments: Any,
        on_submit: Callable[[Future[T]], None] = lambda future: None,
    ) -> T:
        """`run`, for a caller who holds a `place` already."""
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


# Searches of a few milliseconds never queue behind ones of several seconds.
QUICK = Lane("quick")
DEEP = Lane("deep")
# The worker's own process, so that its searches hold up no player's.
BACKGROUND = SolverProcess()
