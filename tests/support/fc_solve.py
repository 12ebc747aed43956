"""Freecell Solver, as an independent source of solutions."""

import re
import subprocess
from functools import cache

from games.formats.boards import write_board
from games.rules.deals import deal
from tests.support.programs import require


def run(board, *options):
    return run_text(write_board(board), "--freecells-num", str(len(board.cells)), *options)


def run_text(text, *options):
    command = [require("fc-solve"), *options]
    return subprocess.run(command, input=text, capture_output=True, text=True).stdout


@cache
def solution(number, cells=4):
    return solution_of(deal(number, cells))


def solution_of(board):
    """Every move to the last card home, or None if it found no win."""
    output = run(board, "-l", "lg", "-m", "-snx", "-mi", "500000")
    if "This game is solveable" not in output:
        return None
    return output.split("-=-=-=-=-=-=-=-=-=-=-=-")[1].split("This game")[0].split()


def is_winnable(board, most_states=300_000):
    """By exhaustive search. None if it reached its limit, which it also reports as a failure."""
    output = run(board, "-to", "01ABCDE", "-mi", str(most_states))
    if "This game is solveable" in output:
        return True
    return False if int(re.search(r"states checked is (\d+)", output)[1]) < most_states else None
