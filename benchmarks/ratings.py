"""The rating's speed, the three collections under a simulated player, and reported-hard deals.

For the last, give a file of deal numbers that people have reported as hard. `#` starts a comment.
"""

import random
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import fmean, quantiles

import msgspec

from benchmarks import simple_player
from benchmarks.report import Report
from games.rules.deals import deal
from games.solver.assessing import Assessment, rate
from games.solver.search import Solver

COLLECTIONS = Path(__file__).parents[1] / "games/collections"
TRIES_A_DEAL = 3


def ratings(solver: Solver, numbers: list[int]) -> list[float]:
    return [each for number in numbers if (each := rate(solver, number).rating) is not None]


def auc(hard: list[float], ordinary: list[float]) -> float:
    """How often a hard deal is rated above an ordinary one."""
    return fmean((one > other) + (one == other) / 2 for one in hard for other in ordinary)


def separation(report: Report, hard: list[float], ordinary: list[float]) -> None:
    seeded = random.Random(1)
    resampled = [auc(seeded.choices(hard, k=len(hard)), ordinary) for _ in range(200)]
    low, *_, high = quantiles(resampled, n=40)
    report.at_least(f"AUC, {len(hard)} reported-hard deals", auc(hard, ordinary), 0.9)
    print(f"  95% of resamples lie between {low:.2f} and {high:.2f}")


def simulated_play(report: Report) -> None:
    seeded, rates = random.Random(1), []
    for difficulty in "relaxed", "standard", "challenge":
        lines = (COLLECTIONS / f"{difficulty}.jsonl").read_bytes()
        boards = [
            deal(each.number) for each in msgspec.json.Decoder(Assessment).decode_lines(lines)
        ]
        rates.append(
            100 * fmean(simple_player.wins(board, seeded) for board in boards * TRIES_A_DEAL)
        )
        report.figure(f"Simulated player's wins, {difficulty}", rates[-1], "%")
    report.at_least(
        "Smallest step between them", min(a - b for a, b in pairwise(rates)), 10, "points"
    )


def main() -> None:
    report, solver = Report("Ratings"), Solver()
    rate(solver, 1)
    started = time.process_time()
    # Reports concern Microsoft's original 32,000 deals, so the ordinary ones come from there too.
    ordinary = ratings(solver, random.Random(1).sample(range(1, 32001), 1000))
    report.at_most("Rating 1,000 deals", time.process_time() - started, 60, "s")
    for path in sys.argv[1:]:
        lines = Path(path).read_text().splitlines()
        numbers = [int(word) for line in lines for word in line.partition("#")[0].split()]
        separation(report, ratings(solver, numbers), ordinary)
    simulated_play(report)
    report.finish()


if __name__ == "__main__":
    main()
