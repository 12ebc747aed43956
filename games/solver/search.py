"""The solver's face: any position with 0 to 4 cells in, a verdict out."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from games.rules.board import HOME, Board
from games.rules.deals import deal
from games.rules.moves import play
from games.solver.kernels.prover import MOST_STEPS as LONGEST_PROOF
from games.solver.kernels.records import EXHAUSTED, LOST, MOST_NODES, WINNABLE, WON
from games.solver.outcomes import ANY_WIN, Budget, Outcome
from games.solver.workspace import Pass, Workspace, board_text, load_passes

_PASSES = load_passes()
_ROOMY, _TIGHT, _SHORT = _PASSES["roomy"], _PASSES["tight"], _PASSES["short"]
# By number of cells: every pass that we have, those tuned for that number first.
_PORTFOLIOS = [_TIGHT + _ROOMY] * 4 + [_ROOMY + _TIGHT]

# Enough for nearly every lost position of real play, with a table that stays near the processor.
FIRST_PROOF = 110_000
GROWTH = 4


class Solver:
    """Keeps its memory between searches. One thread searches; any may `cancel` or read `steps`."""

    def __init__(self) -> None:
        self._space = Workspace()

    def solve(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        """A line that the rules have confirmed, a proof that there is none, or "unknown"."""
        return confirmed(board, self.search(board, budget))

    def search(self, board: Board, budget: Budget = ANY_WIN) -> Outcome:
        """`solve`, before the line has been replayed through the rules."""
        space, passes = self._space, _PORTFOLIOS[len(board.cells)]
        space.cancelled[0] = 0
        ending = space.find(
            passes[0].weights, min(passes[0].steps, budget.steps), 0, board_text(board)
        )
        if ending == WON and not budget.shortening:
            return Outcome("solved", space.line())
        with self._time_limit(budget.seconds):
            if ending != WON:
                ending = self._persist(passes, budget.steps)
            if ending == WON:
                return Outcome("solved", self._shortened(space.line(), budget.shortening))
        return Outcome("unsolvable" if ending == LOST else "unknown", [])

    def most_promising(self, board: Board) -> list[str]:
        """The first moves towards the best-looking position nearby. They may lose."""
        careful = _PORTFOLIOS[len(board.cells)][len(_TIGHT) - 1]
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

    def _persist(self, passes: list[Pass], steps: int) -> int | None:
        """Restarts with other weights and growing quotas, in turns with attempts at a proof."""
        space, proof, may_be_lost = self._space, FIRST_PROOF, True
        for turn in count():
            for each in passes[turn == 0 :]:
                if space.steps >= steps or space.cancelled[0]:
                    return None
                ending = space.find(
                    each.weights, min(each.steps * GROWTH**turn, steps - space.steps)
                )
                if ending == WON:
                    return WON
                # A pass that ran dry has found a small space, in which a proof is quick.
                if may_be_lost and (ending == EXHAUSTED or each is passes[-1]):
                    quota = proof if each is passes[-1] else each.steps * GROWTH ** (turn + 1)
                    ending = space.prove(min(quota, steps - space.steps))
                    if ending == LOST:
                        return LOST
                    may_be_lost = ending != WINNABLE and quota < LONGEST_PROOF
            proof *= GROWTH
        raise AssertionError

    def _shortened(self, line: list[str], steps: int) -> list[str]:
        """Beams can die or miss, so the line in hand is kept until one beats it."""
        for each in _SHORT if steps else ():
            share = min(steps // len(_SHORT), MOST_NODES)
            levels = max(sum(move[1] != HOME for move in line), 1)
            ending = self._space.find(each.weights, 2 * share, max(1, share // levels))
            if ending == WON:
                line = min(line, self._space.line(), key=len)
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
