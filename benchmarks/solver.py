"""Our solver beside Freecell Solver, in CPU time, on deals that the weights were not tuned on."""

import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median
from tempfile import TemporaryFile

from benchmarks.report import Report, p99
from games.rules.deals import deal
from games.solver.outcomes import ANY_WIN, SHORT_WIN, Budget, confirmed
from games.solver.search import Solver
from tests.support import fc_solve
from tests.support.programs import require

KNOWN_UNWINNABLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]

solver = Solver()


@dataclass
class Results:
    search_ms: list[float] = field(default_factory=list)
    replay_ms: list[float] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    unsolvable: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)


def ours(numbers: Iterable[int], cells: int = 4, budget: Budget = ANY_WIN) -> Results:
    results = Results()
    for number in numbers:
        board = deal(number, cells)
        started = time.process_time()
        outcome = solver.search(board, budget)
        searched = time.process_time()
        confirmed(board, outcome)
        results.replay_ms.append((time.process_time() - searched) * 1000)
        results.search_ms.append((searched - started) * 1000)
        if outcome.verdict == "solved":
            results.lengths.append(len(outcome.moves))
        else:
            getattr(results, outcome.verdict).append(number)
    return results


def children_cpu_ms(run: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000


def peer_range(last: int, print_every: int, *options: str) -> str:
    program = require("freecell-solver-range-parallel-solve")
    with TemporaryFile("w+") as output:
        command = [program, "1", str(last), str(print_every), *options, "-mi", "5000000"]
        subprocess.run(command, stdout=output, check=True)
        output.seek(0)
        return output.read()


def peer_mean_ms(last: int, *options: str) -> float:
    return children_cpu_ms(lambda: peer_range(last, last, *options)) / last


def any_win(report: Report, last: int, cells: int, speed_up: float) -> Results:
    peer_ms = peer_mean_ms(last, "-l", "lg", "--freecells-num", str(cells))
    results = ours(range(1, last + 1), cells)
    name = f"Any win, {cells} cells, 1-{last}"
    report.figure(f"{name}: peer -l lg, mean", peer_ms, "ms")
    report.figure(f"{name}: ours, mean", fmean(results.search_ms), "ms")
    report.figure(f"{name}: replay through the rules, mean", fmean(results.replay_ms), "ms")
    report.at_least(f"{name}: speed-up", peer_ms / fmean(results.search_ms), speed_up, "x")
    report.at_most(f"{name}: give-ups", len(results.unknown), 0)
    return results


def four_cells(report: Report) -> None:
    results = any_win(report, 32000, cells=4, speed_up=3)
    stamps = re.findall(r"(?:Started|Reached).* at ([\d.]+)", peer_range(32000, 1, "-l", "lg"))
    peer_p99 = p99([(later - earlier) * 1000 for earlier, later in pairwise(map(float, stamps))])
    report.figure("p99: peer", peer_p99, "ms")
    report.figure("p99: ours", p99(results.search_ms), "ms")
    report.at_least("p99: lower by", peer_p99 / p99(results.search_ms), 2.5, "x")
    report.at_most("Mean moves", fmean(results.lengths), 90)


def shortest(report: Report) -> None:
    peer_ms = peer_mean_ms(100, "-l", "qs")
    results = ours(range(1, 1001), budget=SHORT_WIN)
    report.at_most("Short win, 1-1000: mean moves", fmean(results.lengths), 77.8)
    report.figure("Short win, 1-100: peer -l qs, mean", peer_ms, "ms")
    report.figure("Short win, 1-100: ours, mean", fmean(results.search_ms[:100]), "ms")
    report.at_most(
        "Short win: share of the peer's time", fmean(results.search_ms[:100]) / peer_ms, 0.2
    )


def proof(report: Report) -> None:
    def peer_ms(most_states: int) -> float:
        options = "-to", "0123456789", "-sp", "r:tf", "-mi", str(most_states)
        return median(
            children_cpu_ms(lambda: fc_solve.run(deal(11982), *options)) for _ in range(9)
        )

    peer = peer_ms(10**6) - peer_ms(1)
    results = ours([11982] * 9)
    assert len(results.unsolvable) == 9
    report.figure("11982 proved lost: peer, less its start-up", peer, "ms")
    report.figure("11982 proved lost: ours", median(results.search_ms), "ms")
    report.at_most("11982: share of the peer's time", median(results.search_ms) / peer, 0.5)


def million(report: Report) -> None:
    results = ours(range(1, 1_000_001))
    print("  Unsolvable in the first million:", *results.unsolvable)
    wrong = set(results.unsolvable) ^ set(KNOWN_UNWINNABLE) | set(results.unknown)
    report.at_most("First million: unknown, or unlike the known eight", len(wrong), 0)
    report.figure("First million: searching", sum(results.search_ms) / 1000, "s")
    report.figure("First million: replaying", sum(results.replay_ms) / 1000, "s")


def main() -> None:
    report = Report("Solver")
    solver.load_kernels()
    four_cells(report)
    any_win(report, 5000, cells=3, speed_up=2.5)
    shortest(report)
    proof(report)
    if "--million" in sys.argv:
        million(report)
    report.finish()


if __name__ == "__main__":
    main()
