"""The solver's face: any position with 0 to 4 cells in, a verdict out."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from games.rules.board import Board
from games.rules.deals import deal
from games.solver.kernels.records import LOST, UNFINISHED, WON
from games.solver.outcomes import ANY_WIN, Budget, Outcome, confirmed
from games.solver.schedule import GLANCE, SCHEDULES, SHORT, SHORT_PROOF
from games.solver.workspace import Workspace, board_text


class Solver:
    """Keeps its memory between searches. One thread searches; any may `cancel` or read `steps`."""

    def __init__(self) -> None:
        self._space = Workspace()

    def solve(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        """A line that the rules have confirmed, a proof that there is none, or "unknown"."""
        return confirmed(board, self.search(board, budget))

    def search(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        """`solve`, before the line has been replayed through the rules."""
        return self._search(board_text(board), len(board.cells), budget)

    def search_deal(self, number: int, cells: int, budget: Budget = ANY_WIN) -> Outcome:
        """`search`, for a numbered deal. It saves Python from dealing it."""
        return self._search(self._space.deal_text(number, cells), cells, budget)

    def _search(self, board: bytes, cells: int, budget: Budget) -> Outcome:
        cells = cells if budget.schedule_cells is None else budget.schedule_cells
        space, schedule = self._space, SCHEDULES[cells]
        space.cancelled[0] = 0
        # The first attempt wins most deals, in less time than a timer takes to start.
        ending = space.advance(schedule, budget.steps, budget.shortening, board)
        if ending == UNFINISHED:
            with self._time_limit(budget.seconds):
                while ending == UNFINISHED:
                    ending = space.advance(schedule, budget.steps, budget.shortening)
        if ending == WON:
            return Outcome("solved", space.line())
        return Outcome("unsolvable" if ending == LOST else "unknown", [])

    def most_promising(self, board: Board) -> list[str]:
        """The first moves towards the best-looking position nearby. They may lose."""
        self._space.cancelled[0] = 0
        if self._space.advance(GLANCE, ANY_WIN.steps, 0, board_text(board)) == WON:
            return self._space.line()
        return self._space.most_promising_line()

    def is_soon_lost_without_cells(self, number: int) -> bool:
        """Whether a short proof shows a shuffled deal lost. It saves Python from dealing it."""
        self._space.cancelled[0] = 0
        board = self._space.deal_text(number, cells=0)
        return self._space.advance(SHORT_PROOF, ANY_WIN.steps, 0, board) == LOST

    def load_kernels(self) -> None:
        """Compiles them, or reads them from the cache, so that no search pays for that."""
        self.most_promising(deal(-1))
        self._space.find(SHORT.weights, 1)
        self.is_soon_lost_without_cells(1)

    def cancel(self) -> None:
        """Ends the search under way, as if its budget had run out."""
        self._space.cancelled[0] = 1

    @property
    def steps(self) -> int:
        """Spent by the search under way, or the last one."""
        return self._space.steps

    @contextmanager
    def _time_limit(self, seconds: float | None) -> Iterator[None]:
        if seconds is None:
            yield
            return
        timer = threading.Timer(seconds, self.cancel)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
