"""Writes `training/puzzles/shipped.jsonl`, or with `--check` proves every puzzle in it again."""

import argparse
import random
import statistics
from collections import Counter
from itertools import islice
from pathlib import Path

from msgspec import json

from benchmarks.report import Report
from games.solver.outcomes import ANY_WIN, SHORT_WIN
from games.solver.search import Solver
from training.puzzles.making.checking import faults, is_solved_at_random, is_solved_by
from training.puzzles.making.collecting import collect
from training.puzzles.making.starting_ratings import rated
from training.puzzles.puzzle import Puzzle

SHIPPED = Path(__file__).parents[1] / "training/puzzles/shipped.jsonl"


def make(file: Path, count: int, seed: int) -> None:
    puzzles = rated(list(islice(collect(Solver(), seed), count)))
    file.write_bytes(json.Encoder().encode_lines(puzzles))
    describe(Report("Puzzles made"), puzzles)


def describe(report: Report, puzzles: list[Puzzle]) -> None:
    for theme, count in Counter(puzzle.theme for puzzle in puzzles).most_common():
        report.figure(theme, count)
    ratings = sorted(puzzle.rating for puzzle in puzzles)
    for percent in 0, 5, 25, 50, 75, 95, 100:
        report.figure(f"Rating, percentile {percent}", ratings[(len(ratings) - 1) * percent // 100])


def check(file: Path, seed: int) -> None:
    puzzles = json.Decoder(Puzzle).decode_lines(file.read_bytes())
    solver, chance, report = Solver(), random.Random(seed), Report(f"{len(puzzles)} puzzles")
    describe(report, puzzles)
    found = [f"{puzzle.id}: {fault}" for puzzle in puzzles for fault in faults(solver, puzzle)]
    for fault in found:
        print(fault)
    report.at_most("Faults", len(found), 0)
    for label, merge_alike in ("every legal move", False), ("alike moves as one", True):
        tries = [is_solved_at_random(each, chance, merge_alike=merge_alike) for each in puzzles]
        report.at_most(f"Solved by random play, {label}", statistics.fmean(tries), 0.2)
    for label, budget in ("any win", ANY_WIN), ("a short win", SHORT_WIN):
        lines = [is_solved_by(each, solver.solve(each.board, budget).moves) for each in puzzles]
        report.at_least(f"Solved by {label}", statistics.fmean(lines), 1)
    report.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--count", type=int, default=3200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=SHIPPED)
    given = parser.parse_args()
    if given.check:
        check(given.file, given.seed)
    else:
        make(given.file, given.count, given.seed)


if __name__ == "__main__":
    main()
