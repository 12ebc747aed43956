"""The Python side of the kernels: one search's memory, and the passes that can run in it."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from games.rules.board import Board
from games.rules.cards import DECK
from games.rules.deals import FIXED_LAYOUTS, deal
from games.solver.kernels.entry import (
    run_attempt,
    run_dealer,
    run_finder,
    run_prover,
    spell_most_promising,
)
from games.solver.kernels.records import INVALID, WEIGHT_NAMES, WEIGHTS, WORKSPACE

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# The size of a change that matters. Weights that multiply a rank or a count need less.
_FINE = {
    *("cell_rank", "ground_rank", "ground_card", "run_rank", "blocker_gap", "lower", "cover"),
    *("cover_low", "cover_deep", "needed", "needed_lowest"),
}
WEIGHT_SCALES = [8 if name in _FINE else 60 for name in WEIGHT_NAMES]


class Pass(NamedTuple):
    """One tuned way to search, and how long it is worth trying before another."""

    steps: int
    weights: Any


def pack_weights(values: dict[str, int]) -> Any:
    return np.array([tuple(values[name] for name in WEIGHTS.names or ())], WEIGHTS)


def load_passes() -> dict[str, list[Pass]]:
    return {
        portfolio: [Pass(each["steps"], pack_weights(each["weights"])) for each in passes]
        for portfolio, passes in json.loads(WEIGHTS_FILE.read_text()).items()
    }


def board_text(board: Board) -> bytes:
    cells = "".join([card or "--" for card in board.cells])
    return " ".join([*map("".join, board.columns), cells]).encode()


def _not_a_position(board: bytes) -> ValueError:
    return ValueError(f"Not a position of one whole deck: {board.decode()}")


class Workspace:
    """For one thread at a time, apart from `cancelled` and `steps`."""

    def __init__(self) -> None:
        self._memory = np.zeros(1, WORKSPACE)
        # Memory views read and write in a fraction of the time that NumPy's indexing takes.
        self._text = self._memory["text"][0].data
        self._text_length = self._memory["text_length"].data
        self._steps = self._memory["steps"].data
        self._deck = np.zeros(len(DECK), np.uint8)
        self.cancelled = self._memory["cancelled"][0].data

    def find(self, weights: Any, steps: int, width: int = 0, board: bytes = b"") -> int:
        """Searches `board`, or the last one given. Returns one of the endings in `records`."""
        self._text[: len(board)] = board
        ending = run_finder(self._memory, weights, steps, width, len(board))
        if ending == INVALID:
            raise _not_a_position(board)
        return ending

    def advance(self, schedule: Any, steps: int, shortening: int, board: bytes = b"") -> int:
        """Makes the schedule's first attempt on `board`, or its next on the last one given."""
        self._text[: len(board)] = board
        ending = run_attempt(self._memory, schedule, steps, shortening, len(board))
        if ending == INVALID:
            raise _not_a_position(board)
        return ending

    def deal_text(self, number: int, cells: int) -> bytes:
        """`board_text(deal(number, cells))`, several times as fast."""
        if number in FIXED_LAYOUTS:
            return board_text(deal(number, cells))
        length = run_dealer(self._memory, self._deck, number)
        return bytes(self._text[:length]) + b"--" * cells

    def prove(self, steps: int) -> int:
        return run_prover(self._memory, steps)

    @property
    def steps(self) -> int:
        """Spent on this board so far."""
        return self._steps[0]

    def line(self) -> list[str]:
        """Of the last search, if it won."""
        return str(self._text[: self._text_length[0]], "ascii").split()

    def most_promising_line(self) -> list[str]:
        """To the position that looked best in the last `find`."""
        spell_most_promising(self._memory)
        return self.line()
