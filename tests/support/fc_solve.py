"""Freecell Solver, as an independent source of solutions."""

import subprocess
from functools import cache

from games.rules.deals import deal
from tests.support.programs import require


def run(board, *options):
    heights = zip("CDHS", board.foundations, strict=True)
    text = "\n".join(
        [
            "Foundations: " + " ".join(f"{suit}-{'0A23456789TJQK'[h]}" for suit, h in heights),
            "Freecells: " + " ".join(card or "-" for card in board.cells),
            *(": " + " ".join(column) for column in board.columns),
        ]
    )
    command = [require("fc-solve"), "--freecells-num", str(len(board.cells)), *options]
    return subprocess.run(command, input=text + "\n", capture_output=True, text=True).stdout


@cache
def solution(number, cells=4):
    """Every move to the last card home, or None if it found no win."""
    output = run(deal(number, cells), "-l", "lg", "-m", "-snx", "-mi", "500000")
    if "This game is solveable" not in output:
        return None
    return output.split("-=-=-=-=-=-=-=-=-=-=-=-")[1].split("This game")[0].split()
