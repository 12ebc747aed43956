"""What Python calls. Each takes one-element arrays, and passes on their records."""

from typing import Any

from games.solver.kernels.attempts import advance
from games.solver.kernels.dealer import write_columns
from games.solver.kernels.finder import find
from games.solver.kernels.jit import kernel
from games.solver.kernels.prover import prove
from games.solver.kernels.records import INVALID
from games.solver.kernels.text import read_board, spell_line


@kernel
def run_attempt(spaces: Any, schedules: Any, steps: int, shortening: int, board_length: int) -> int:
    return advance(spaces[0], schedules[0], steps, shortening, board_length)


@kernel
def run_finder(spaces: Any, weights: Any, steps: int, width: int, board_length: int) -> int:
    """With a `board_length`, first reads a new board from the text."""
    if board_length:
        spaces[0].steps = 0
        if not read_board(spaces[0], board_length):
            return INVALID
    return find(spaces[0], weights[0], steps, width)


@kernel
def run_prover(spaces: Any, steps: int) -> int:
    return prove(spaces[0], steps)


@kernel
def run_dealer(spaces: Any, deck: Any, number: int) -> int:
    return write_columns(spaces[0], deck, number)


@kernel
def spell_most_promising(spaces: Any) -> None:
    spell_line(spaces[0], spaces[0].most_promising)
