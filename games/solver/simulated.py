"""Simulated players, for the rating: the finder with little sight, and tastes that differ."""

import random
from itertools import cycle, islice
from statistics import fmean, geometric_mean
from typing import Any

from games.rules.board import Board
from games.rules.moves import play
from games.solver.curio import Searching
from games.solver.kernels.records import WEIGHT_NAMES, WON
from games.solver.outcomes import Budget
from games.solver.schedule import ROOMY, SHORT, TIGHT
from games.solver.workspace import WEIGHT_SCALES, Workspace, board_text, pack_weights

LINES_IN_MIND = 3
LONGEST_GAME = 80
NOVICE_PATIENCE = 1500
OPENING_MOVES = 8
EASY_WIN = Budget(steps=500)

# What any book on the game tells a beginner, and nothing that tuning found.
_ADVICE_TO_BEGINNERS = pack_weights(
    dict.fromkeys(WEIGHT_NAMES, 0)
    | {"no_cell": 500, "one_cell": 300, "two_cells": 170, "three_cells": 70}
    | {"first_empty": -300, "more_empty": -150, "ground_rank": 8}
    | {"home": -100, "frees_home": -150, "needed": 30, "needed_lowest": 20}
    | {"run": 120, "split": 100, "same_column": -60, "haste": 2}
)


def _crowd(models: list[Any], size: int, variety: float) -> list[Any]:
    seeded = random.Random(size)
    crowd = [model.copy() for model in islice(cycle(models), size)]
    for weights in crowd:
        for name, scale in zip(WEIGHT_NAMES, WEIGHT_SCALES, strict=True):
            weights[name] += round((2 * seeded.random() - 1) * variety * scale)
    return crowd


PRACTISED = _crowd([each.weights for each in (*ROOMY, *TIGHT, SHORT)], size=160, variety=1.5)
NOVICES = _crowd([_ADVICE_TO_BEGINNERS], size=60, variety=1)
_space = Workspace()


def dead_ends(board: Board) -> float:
    text, steps = board_text(board), LINES_IN_MIND * LONGEST_GAME
    return fmean(_space.find(player, steps, LINES_IN_MIND, text) != WON for player in PRACTISED)


def backtracking(board: Board) -> float:
    def positions_tried(player: Any) -> int:
        _space.find(player, NOVICE_PATIENCE, board=text)
        return max(1, _space.steps)

    text = board_text(board)
    return geometric_mean(map(positions_tried, NOVICES))


def traps(solver: Searching, board: Board) -> float:
    def is_trapped(player: Any) -> bool:
        _space.find(player, OPENING_MOVES + 1, 1, text)
        return solver.solve(play(board, _space.most_promising_line()), EASY_WIN).verdict != "solved"

    text = board_text(board)
    return fmean(map(is_trapped, PRACTISED[:24] + NOVICES[:24]))
