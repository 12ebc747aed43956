"""The solver's face: any position with 0 to 4 cells in, a verdict out."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from games.rules.board import Board
from games.rules.deals import deal
from games.rules.moves import play
from games.solver.kernels.records import EXHAUSTED, LOST, MOST_NODES, OUT_OF_STEPS, WINNABLE, WON
from games.solver.outcomes import ANY_WIN, Budget, Outcome
from games.solver.schedule import CAREFUL, GROWTH, SCHEDULES, SHORT, Attempt
from games.solver.workspace import Workspace, board_text

# A beam has a level for each move that does not go home.
USUAL_LEVELS = 25
WIDEST_BEAM = MOST_NODES // (2 * USUAL_LEVELS)


class Solver:
    """Keeps its memory between searches. One thread searches; any may `cancel` or read `steps`."""

    def __init__(self) -> None:
        self._space = Workspace()

    def solve(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        """A line that the rules have confirmed, a proof that there is none, or "unknown"."""
        return confirmed(board, self.search(board, budget))

    def search(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        """`solve`, before the line has been replayed through the rules."""
        space, schedule = self._space, SCHEDULES[len(board.cells)]
        space.cancelled[0] = 0
        steps, weights, _ = schedule[0]
        ending = space.find(weights, min(steps, budget.steps), 0, board_text(board))
        if ending == WON and not budget.shortening:
            return Outcome("solved", space.line())
        with self._time_limit(budget.seconds):
            if ending != WON:
                ending = self._persist(schedule[1:], budget.steps)
            if ending == WON:
                return Outcome("solved", self._shortened(space.line(), budget.shortening))
        return Outcome("unsolvable" if ending == LOST else "unknown", [])

    def most_promising(self, board: Board) -> list[str]:
        """The first moves towards the best-looking position nearby. They may lose."""
        careful = CAREFUL[0]
        self._space.cancelled[0] = 0
        if self._space.find(careful.weights, careful.steps, 0, board_text(board)) == WON:
            return self._space.line()
        return self._space.most_promising_line()

    def load_kernels(self) -> None:
        """Compiles them, or reads them from the cache, so that no search pays for that."""
        self.most_promising(deal(-1))
        self._space.prove(1)

    def cancel(self) -> None:
        """Ends the search under way, as if its budget had run out."""
        self._space.cancelled[0] = 1

    @property
    def steps(self) -> int:
        """Spent by the search under way, or the last one."""
        return self._space.steps

    def _persist(self, attempts: list[Attempt], budget: int) -> int:
        space, may_be_lost = self._space, True
        for steps, weights, width in attempts:
            if space.steps >= budget or space.cancelled[0]:
                break
            if weights is not None:
                ending = space.find(weights, min(steps, budget - space.steps), width)
                if ending == WON:
                    return WON
                if width or ending != EXHAUSTED:
                    continue
                # Best-first ran dry, so the position has few continuations and a proof is quick.
                steps *= GROWTH
            if may_be_lost:
                ending = space.prove(min(steps, budget - space.steps))
                if ending == LOST:
                    return LOST
                may_be_lost = ending != WINNABLE
        return OUT_OF_STEPS

    def _shortened(self, line: list[str], steps: int) -> list[str]:
        """A beam can die or miss, so the line in hand is kept unless the beam beats it."""
        width = min(steps // USUAL_LEVELS, WIDEST_BEAM)
        if width and self._space.find(SHORT.weights, 3 * USUAL_LEVELS * width, width) == WON:
            return min(line, self._space.line(), key=len)
        return line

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


def confirmed(board: Board, outcome: Outcome) -> Outcome:
    if outcome.verdict == "solved" and not play(board, outcome.moves).is_won:
        raise AssertionError(f"The solver's line does not win {board}")
    return outcome
