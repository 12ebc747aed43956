"""Our solver beside Freecell Solver with 2, 1 and no cells: speed, verdicts and drawing a deal.

Times are CPU times, on deals that the weights were not tuned on.
"""

import random
import re
import resource
import subprocess
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.report import Report, p99
from benchmarks.solver import children_cpu_ms, solver
from games.rules.deals import deal
from games.solver import dealing
from games.solver.outcomes import Budget, confirmed
from tests.support import fc_solve
from tests.support.programs import require

SPEED_UP, DRAW_MS, MOST_PASSED_OVER = 2, 100, 5
MOST_POSITIONS = 200_000  # for each side on each deal. It is what a hint may spend.
TIMED_DEALS = {2: range(1, 2001), 1: range(1, 2001), 0: range(1, 50_001)}
COMPARED_DEALS, ORACLE_STATES = 1000, 300_000
DRAWS = 500

# Only a scan that moves one card at a time tries everything, so only its failure is a proof.
EXHAUSTIVE = "-to 01ABCDE -sp r:tf"
SCANS = [
    f"--method {method} -to {moves} -sp r:tf"
    for method in ("soft-dfs", "a-star")
    for moves in ("0123456789", "01ABCDE")
]
PRESETS_FILE = Path("/usr/share/freecell-solver/presetrc")
# These are the fastest that `--survey` finds. The target is held against the best of them in a run.
RIVALS = {
    2: ["-l te", "-l as", "-l tft"],
    1: ["-to 0123456789 -sp r:tf", "-l eo"],
    0: ["-to 0123456789 -sp r:tf", EXHAUSTIVE],
}


@dataclass
class Run:
    mean_ms: float
    verdicts: Mapping[int, str]

    def show(self, report: Report, name: str) -> None:
        counts = sorted(Counter(self.verdicts.values()).items())
        report.figure(name, self.mean_ms, "ms", ", ".join(f"{n} {word}" for word, n in counts))

    def having(self, *verdicts: str) -> set[int]:
        return {number for number, verdict in self.verdicts.items() if verdict in verdicts}


def ours(numbers: Sequence[int], cells: int, budget: Budget) -> Run:
    """Times the dealing and the search, which is what the peer's time covers."""
    started = time.process_time()
    outcomes = {number: solver.search(deal(number, cells), budget) for number in numbers}
    mean_ms = (time.process_time() - started) * 1000 / len(numbers)
    verdicts = {n: confirmed(deal(n, cells), outcome).verdict for n, outcome in outcomes.items()}
    return Run(mean_ms, verdicts)


def peer(numbers: range, cells: int, options: str, most_seconds: int = 600) -> Run | None:
    """Returns None if Freecell Solver refuses the options or uses up its seconds."""
    command = [require("freecell-solver-range-parallel-solve"), str(numbers[0]), str(numbers[-1])]
    command += [str(len(numbers)), "--freecells-num", str(cells), *options.split()]
    command += ["-mi", str(MOST_POSITIONS)]
    ended = []

    def limit_time() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))

    def run() -> None:
        ended.append(subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_time))

    mean_ms = children_cpu_ms(run) / len(numbers)
    if ended[0].returncode:
        return None
    failure = "unsolvable" if "-to 01ABCDE" in options else "given up"
    failures = re.findall(r"(Unsolved|Intractable) Board No\. (\d+)", ended[0].stdout)
    verdicts = {int(n): failure if word == "Unsolved" else "unknown" for word, n in failures}
    return Run(mean_ms, dict.fromkeys(numbers, "solved") | verdicts)


def speed(report: Report, cells: int) -> None:
    numbers, rivals = TIMED_DEALS[cells], []
    for options in RIVALS[cells]:
        rival = peer(numbers, cells, options)
        assert rival, options
        rival.show(report, f"Deals 1-{numbers[-1]}: peer {options}")
        rivals.append(rival)
    our = ours(numbers, cells, Budget(MOST_POSITIONS))
    our.show(report, f"Deals 1-{numbers[-1]}: ours")
    best = min(rivals, key=lambda rival: rival.mean_ms)
    report.at_least("Speed-up over the fastest", best.mean_ms / our.mean_ms, SPEED_UP, "x")
    report.at_least("Deals won", len(our.having("solved")), len(best.having("solved")))
    contradicted = sum(
        len(one.having("solved") & other.having("unsolvable"))
        for rival in rivals
        for one, other in ((our, rival), (rival, our))
    )
    report.at_most("Won by one side and proved lost by the other", contradicted, 0)


def agreement(report: Report, cells: int) -> None:
    numbers = random.Random(cells).sample(dealing.COMMON_DEALS, COMPARED_DEALS)
    words = {True: "solved", False: "unsolvable", None: "unknown"}
    truth = {n: words[fc_solve.is_winnable(deal(n, cells), ORACLE_STATES)] for n in numbers}
    verdicts = ours(numbers, cells, Budget()).verdicts
    pairs = Counter((truth[number], verdicts[number]) for number in numbers)
    for (theirs, our), count in sorted(pairs.items()):
        report.figure(f"Seeded deals: exhaustive peer {theirs}, ours {our}", count)
    unlike = [number for number in numbers if truth[number] not in ("unknown", verdicts[number])]
    report.at_most("Unlike the peer where it finishes", len(unlike), 0)


def drawing(report: Report, cells: int) -> None:
    waits = []
    for _ in range(DRAWS):
        started = time.process_time()
        dealing.random_winnable(solver, cells)
        waits.append((time.process_time() - started) * 1000)
    report.figure("Drawing a winnable deal: median", median(waits), "ms")
    report.at_most("Drawing a winnable deal: p99", p99(waits), DRAW_MS, "ms")
    numbers = range(1, 5 * len(TIMED_DEALS[cells]) + 1)
    quick = ours(numbers, cells, dealing.DRAWING[cells])
    missed = ours(sorted(quick.having("unknown")), cells, Budget(2_000_000)).having("solved")
    share = 100 * len(missed) / (len(missed) + len(quick.having("solved")))
    report.at_most("Winnable deals that are too hard to be drawn", share, MOST_PASSED_OVER, "%")


def survey(report: Report, cells: int) -> None:
    """Times every shipped preset on a fifth of the deals, and stops those that fall far behind."""
    numbers, most_seconds = TIMED_DEALS[cells][: len(TIMED_DEALS[cells]) // 5], 60
    short_names = re.findall(r"name=(\S+)", PRESETS_FILE.read_text())[1::2]
    for options in *RIVALS[cells], *SCANS, *(f"-l {name}" for name in short_names):
        if rival := peer(numbers, cells, options, most_seconds):
            rival.show(report, options)
            most_seconds = min(most_seconds, 1 + int(1.2 * rival.mean_ms * len(numbers) / 1000))


def main() -> None:
    parts = {"speed": speed, "agreement": agreement, "drawing": drawing}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, choices=TIMED_DEALS)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--survey", action="store_true", help="look for the peer's best presets")
    options = parser.parse_args()
    chosen = [part for name, part in parts.items() if options.only in (None, name)]

    report = Report("The solver with few cells")
    solver.load_kernels()
    for cells in TIMED_DEALS if options.cells is None else [options.cells]:
        print(f"Cells: {cells}")
        for part in [survey] if options.survey else chosen:
            part(report, cells)
    report.finish()


if __name__ == "__main__":
    main()
