"""Rates puzzles by how simulated players of many strengths do at them."""

import math
import random
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from training.puzzles.making.players import solves
from training.puzzles.puzzle import Puzzle

STRENGTHS = [level / 11 for level in range(12)]
TRIES = 6  # at each strength
MIDDLE = 1500
POINTS_A_LOGIT = 400 / math.log(10)
# The prior keeps a rating finite when every try, or none, solves the puzzle.
PRIOR_DEVIATION = 600 / POINTS_A_LOGIT
ROUNDS = 200


def rated(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    ratings = fit([_solved_at_each_strength(puzzle) for puzzle in puzzles])
    return [replace(each, rating=rating) for each, rating in zip(puzzles, ratings, strict=True)]


def _solved_at_each_strength(puzzle: Puzzle) -> list[int]:
    chance = random.Random(puzzle.id)
    return [sum(solves(puzzle, strength, chance) for _ in range(TRIES)) for strength in STRENGTHS]


def fit(results: Sequence[Sequence[int]]) -> list[int]:
    """The likeliest ratings under Glicko's logistic curve, given each puzzle's solved tries."""
    solved = np.array(results)
    puzzles, players = np.zeros(solved.shape[0]), np.zeros(solved.shape[1])
    for _ in range(ROUNDS):
        for ratings, axis, sign in (players, 0, 1), (puzzles, 1, -1):
            chances = 1 / (1 + np.exp(puzzles[:, None] - players))
            slope = sign * (solved - TRIES * chances).sum(axis) - ratings / PRIOR_DEVIATION**2
            bend = (TRIES * chances * (1 - chances)).sum(axis) + 1 / PRIOR_DEVIATION**2
            ratings += np.clip(slope / bend, -1, 1)
    return [round(MIDDLE + POINTS_A_LOGIT * each) for each in puzzles - puzzles.mean()]
