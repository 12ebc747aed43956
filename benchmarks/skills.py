"""Whether skill ranks simulated players by their strength, after 50 puzzles each.

The players really choose moves. Their strength is a setting that the rating code never sees.
"""

import random
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from benchmarks.report import Report
from training.puzzles.choosing import rating_wanted
from training.puzzles.glicko import NEW_PLAYER, after_try, puzzle_at
from training.puzzles.making.players import solves
from training.puzzles.puzzle import Puzzle
from training.puzzles.shipped import read_puzzles

PLAYERS, PUZZLES_EACH, EXAM = 200, 50, 100


def skills_after_play(
    puzzles: Sequence[Puzzle], strengths: Sequence[float], chance: random.Random
) -> tuple[list[float], float]:
    """Each player's skill, and the share of tries solved. Tries move the puzzles' ratings too."""
    ratings = [puzzle_at(puzzle.rating) for puzzle in puzzles]
    values = np.array([rating.value for rating in ratings], float)
    skills = [NEW_PLAYER] * len(strengths)
    seen: list[list[int]] = [[] for _ in strengths]
    results = []
    for _ in range(PUZZLES_EACH):
        for player, strength in enumerate(strengths):
            distances = abs(values - rating_wanted(skills[player].value, chance))
            distances[seen[player]] = np.inf
            index = int(distances.argmin())
            seen[player].append(index)
            solved = solves(puzzles[index], strength, chance)
            skill, rating = skills[player], ratings[index]
            skills[player] = after_try(skill, rating, won=solved)
            ratings[index] = after_try(rating, skill, won=not solved)
            values[index] = ratings[index].value
            results.append(solved)
    return [skill.value for skill in skills], fmean(results)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's correlation. Equal values share their mean rank."""

    def ranks(values: Sequence[float]) -> list[float]:
        ordered = sorted(values)
        return [ordered.index(value) + ordered.count(value) / 2 for value in values]

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def main() -> None:
    report = Report(f"{PLAYERS} simulated players, {PUZZLES_EACH} puzzles each")
    chance, puzzles = random.Random(1), read_puzzles()
    strengths = [chance.random() for _ in range(PLAYERS)]
    skills, solved = skills_after_play(puzzles, strengths, chance)
    exam = chance.sample(puzzles, EXAM)
    marks = [sum(solves(puzzle, strength, chance) for puzzle in exam) for strength in strengths]
    report.at_least("Rank correlation with strength", rank_correlation(skills, strengths), 0.9)
    label = f"Rank correlation with marks on {EXAM} common puzzles"
    report.at_least(label, rank_correlation(skills, marks), 0.9)
    report.figure("Share of tries solved", solved)
    report.figure("Lowest skill", round(min(skills)))
    report.figure("Highest skill", round(max(skills)))
    report.finish()


if __name__ == "__main__":
    main()
