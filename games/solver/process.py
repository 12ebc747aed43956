"""A solver in a process of its own, where compiling and searching cannot hold up the server."""

import atexit
import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from games.solver import worker

T = TypeVar("T")

MOST_JOBS = 512


class Busy(Exception):
    pass


class SolverProcess:
    """Runs jobs one at a time, in order. It starts when first needed, and again if it dies."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._executor: ProcessPoolExecutor | None = None
        self._loading: Future[int] | None = None
        self._signals = worker.Signals(MOST_JOBS)
        self._free_tickets = list(range(MOST_JOBS))
        self._tickets: dict[Future[Any], int] = {}

    @property
    def is_ready(self) -> bool:
        """Whether it has loaded its kernels."""
        return bool(self._loading and self._loading.done() and not self._loading.exception())

    def start(self) -> ProcessPoolExecutor:
        with self._lock:
            if not self._executor:
                spawn = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(1, spawn, worker.start, (self._signals,))
                self._loading = self._executor.submit(int)
                # Python 3.11 prints a traceback for a pool that is still open as it exits.
                atexit.register(self._executor.shutdown)
            return self._executor

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        """Calls `job(solver, *arguments)` there."""
        with self._lock:
            if not self._free_tickets:
                raise Busy
            ticket = self._free_tickets[-1]
            self._signals.cancelled[ticket] = self._signals.steps[ticket] = 0
            try:
                future = self.start().submit(worker.run, ticket, job, *arguments)
            except BrokenProcessPool:
                self._executor = None
                future = self.start().submit(worker.run, ticket, job, *arguments)
            self._tickets[future] = self._free_tickets.pop()
            future.add_done_callback(self._release)
            return future

    def steps(self, future: Future[Any]) -> int:
        """How far the job's present search is: 0 until it has begun."""
        with self._lock:
            return self._signals.steps[self._tickets[future]] if future in self._tickets else 0

    def cancel(self, future: Future[Any]) -> None:
        """Unlike `Future.cancel`, this stops a job that has begun."""
        with self._lock:
            if future in self._tickets:
                self._signals.cancelled[self._tickets[future]] = 1

    def _release(self, future: Future[Any]) -> None:
        with self._lock:
            self._free_tickets.append(self._tickets.pop(future))
