"""Writes `training/puzzles/shipped.jsonl.gz`, or with `--check` proves its puzzles again."""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import chain, islice, repeat
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.report import Report
from games.solver.outcomes import ANY_WIN, Budget
from games.solver.search import Solver
from training.puzzles.making.checking import faults, is_solved_at_random, is_solved_by
from training.puzzles.making.collecting import collect
from training.puzzles.making.starting_ratings import rated
from training.puzzles.puzzle import Puzzle
from training.puzzles.shipped import SHIPPED_FILE, read_puzzles, write_puzzles

# This beam is narrower than the solver's usual one, which would double the check's time.
SHORT_WIN = Budget(shortening=10_000)

solver = cache(Solver)  # one for each process


def batch(seed: int, size: int) -> list[Puzzle]:
    return list(islice(collect(solver(), seed), size))


def make(file: Path, seeds: list[int], size: int, jobs: int) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        puzzles = rated([each for found in pool.map(batch, seeds, repeat(size)) for each in found])
    write_puzzles(puzzles, file)
    describe(Report(f"{len(puzzles)} puzzles"), puzzles)


def describe(report: Report, puzzles: list[Puzzle]) -> None:
    for theme, count in Counter(puzzle.theme for puzzle in puzzles).most_common():
        report.figure(theme, count)
    ratings = sorted(puzzle.rating for puzzle in puzzles)
    for percent in 0, 5, 25, 50, 75, 95, 100:
        report.figure(f"Rating, percentile {percent}", ratings[(len(ratings) - 1) * percent // 100])


class Findings(NamedTuple):
    faults: list[str]
    is_solved_at_random: bool
    is_solved_at_random_merging_alike: bool
    is_solved_by_other_lines: bool


def examine(puzzle: Puzzle) -> Findings:
    chance = random.Random(puzzle.id)
    lines = (solver().solve(puzzle.board, budget).moves for budget in (ANY_WIN, SHORT_WIN))
    return Findings(
        [f"{puzzle.id}: {fault}" for fault in faults(solver(), puzzle)],
        is_solved_at_random(puzzle, chance, merge_alike=False),
        is_solved_at_random(puzzle, chance, merge_alike=True),
        all(is_solved_by(puzzle, line) for line in lines),
    )


def check(file: Path, jobs: int) -> None:
    puzzles = read_puzzles(file)
    report = Report(f"{len(puzzles)} puzzles")
    describe(report, puzzles)
    with ProcessPoolExecutor(jobs) as pool:
        findings = pool.map(examine, puzzles, chunksize=20)
        found, at_random, merging_alike, by_other_lines = zip(*findings, strict=True)
    for fault in chain(*found):
        print(fault)
    report.at_most("Faults", sum(map(len, found)), 0)
    report.at_most("Solved by random legal moves", fmean(at_random), 0.2)
    report.at_most("The same, counting alike moves as one", fmean(merging_alike), 0.2)
    report.at_least("Solved by the solver's first and short wins", fmean(by_other_lines), 1)
    report.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 9))
    parser.add_argument("--each", type=int, default=383, help="puzzles from each seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--file", type=Path, default=SHIPPED_FILE)
    given = parser.parse_args()
    if given.check:
        check(given.file, given.jobs)
    else:
        make(given.file, given.seeds, given.each, given.jobs)


if __name__ == "__main__":
    main()
