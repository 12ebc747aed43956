"""What runs inside a solver process. `process.py` is the other side."""

import multiprocessing
import os
import threading
from collections.abc import Callable, MutableSequence
from typing import TYPE_CHECKING, Any, TypeVar

from games.rules.board import Board
from games.solver.children import follow_parent
from games.solver.outcomes import ANY_WIN, Budget, Outcome

if TYPE_CHECKING:
    from games.solver.search import Solver

T = TypeVar("T")

# Below the server's, so that the machine always gives a move precedence over a search.
NICENESS = 5


class Cancelled(Exception):
    pass


class Signals:
    """Shared with the server: for each job's ticket, whether it is cancelled and how far it is."""

    def __init__(self, tickets: int) -> None:
        self.cancelled: MutableSequence[int] = multiprocessing.RawArray("b", tickets)
        self.steps: MutableSequence[int] = multiprocessing.RawArray("q", tickets)


class _WatchedSolver:
    """The solver as a job sees it. Once the job is cancelled, every search raises."""

    def __init__(self, solver: "Solver", signals: Signals) -> None:
        self._solver, self._signals = solver, signals
        self._ticket: int | None = None
        self._changing = threading.Lock()

    def solve(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        outcome = self._solver.solve(board, budget)
        self._check()
        return outcome

    def most_promising(self, board: Board) -> list[str]:
        return self._solver.most_promising(board)

    def is_soon_lost_without_cells(self, number: int) -> bool:
        return self._solver.is_soon_lost_without_cells(number)

    def run(self, ticket: int, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        self._ticket = ticket
        try:
            self._check()
            return job(self, *arguments)
        finally:
            with self._changing:
                self._ticket = None

    def relay_signals(self) -> None:
        with self._changing:
            if self._ticket is not None:
                self._signals.steps[self._ticket] = max(1, self._solver.steps)
                if self._signals.cancelled[self._ticket]:
                    self._solver.cancel()

    def _check(self) -> None:
        if self._ticket is not None and self._signals.cancelled[self._ticket]:
            raise Cancelled


_solver: _WatchedSolver | None = None


def start(signals: Signals) -> None:
    global _solver
    follow_parent(_relay_signals)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    from games.solver.loading import load_solver  # loads Numba, which the server should not

    _solver = _WatchedSolver(load_solver(), signals)


def run(ticket: int, job: Callable[..., T], *arguments: Any) -> T:
    assert _solver
    return _solver.run(ticket, job, arguments)


def _relay_signals() -> None:
    if _solver:
        _solver.relay_signals()
