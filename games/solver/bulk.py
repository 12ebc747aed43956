"""Runs one job over many deals on many cores, and gives the results in the deals' order."""

import multiprocessing
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from ctypes import c_bool
from itertools import islice, takewhile
from typing import TypeAlias, TypeVar

from games.solver.children import follow_parent
from games.solver.interrupts import interrupt_held
from games.solver.search import Solver

T = TypeVar("T")
Job: TypeAlias = Callable[[Solver, int], T]

# A fork has the kernels loaded already, but only on Linux is it safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# Long enough to be worth sending, and short enough for the results to flow.
BATCH_SECONDS = 0.03
# For each process. This bounds the memory, and lets the others work on past a hard deal.
BATCHES_AHEAD = 32


@contextmanager
def in_order(
    solver: Solver, job: Job[T], numbers: Iterable[int], processes: int
) -> Iterator[Iterator[list[T]]]:
    """Gives each `job(solver, number)`, in batches. Leaving the block stops the work at once."""
    if processes == 1:
        yield _here(solver, job, iter(numbers))
        return
    context = multiprocessing.get_context(START_METHOD)
    stopped = context.RawValue(c_bool)

    def stop() -> None:
        stopped.value = True

    # Ctrl+C is held during every call to the pool. One that is interrupted may leave a lock taken,
    # or have processes but no thread yet to end them, and the program could then never exit.
    pool = ProcessPoolExecutor(processes, context, _start, (stopped,))
    try:
        with interrupt_held(stop):
            pool.submit(int)  # forks now, before the caller starts any thread
        yield _there(pool, job, iter(numbers), processes * BATCHES_AHEAD, stop)
    finally:
        with interrupt_held(stop):
            stop()
            pool.shutdown(cancel_futures=True)


def _here(solver: Solver, job: Job[T], numbers: Iterator[int]) -> Iterator[list[T]]:
    for first in numbers:
        due = time.perf_counter() + BATCH_SECONDS
        results = [job(solver, first)]
        while time.perf_counter() < due and (number := next(numbers, None)):
            results.append(job(solver, number))
        yield results


def _there(
    pool: ProcessPoolExecutor,
    job: Job[T],
    numbers: Iterator[int],
    ahead: int,
    stop: Callable[[], None],
) -> Iterator[list[T]]:
    waiting: deque[Future[tuple[list[T], float]]] = deque()
    size, deals_done, seconds_spent = 1, 0, 0.0
    while True:
        with interrupt_held(stop):
            while len(waiting) < ahead and (batch := list(islice(numbers, size))):
                waiting.append(pool.submit(_run, job, batch))
            if not waiting:
                return
            results, seconds = waiting.popleft().result()
        yield results
        deals_done, seconds_spent = deals_done + len(results), seconds_spent + seconds
        # Batches are sized by the pace so far, which the first few deals say little about.
        size = max(1, min(deals_done, int(BATCH_SECONDS * deals_done / seconds_spent)))


_child: tuple[Solver, c_bool]


def _start(stopped: c_bool) -> None:
    global _child
    solver = Solver()
    follow_parent(lambda: solver.cancel() if stopped.value else None)
    solver.load_kernels()
    _child = solver, stopped


def _run(job: Job[T], batch: list[int]) -> tuple[list[T], float]:
    (solver, stopped), started = _child, time.perf_counter()
    results = [job(solver, number) for number in takewhile(lambda _: not stopped.value, batch)]
    return results, time.perf_counter() - started
