"""The `freecell` command beside Freecell Solver's, by the wall clock, from start to exit."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

from loky import cpu_count
from more_itertools import divide

from benchmarks.report import Report
from tests.support.programs import require

FREECELL = str(Path(sys.executable).with_name("freecell"))
# No weights were tuned on these, and all of them can be won.
DEALS = range(600_001, 632_001)
RATED = range(600_001, 600_201)
ROUNDS = 5

Command = Sequence[str]


def seconds_for(commands: Sequence[Command], expected: str) -> float:
    """Runs them at once, each into a file, as someone would who wants to keep the results."""
    with TemporaryFile("a+") as output:
        started = time.perf_counter()
        running = [subprocess.Popen(command, stdout=output) for command in commands]
        failures = [process.wait() for process in running]
        seconds = time.perf_counter() - started
        output.seek(0)
        assert not any(failures), f"{commands} failed"
        assert expected in output.read(), f"{commands} did not print {expected}"
    return seconds


def ours(name: str, deals: range, *options: str) -> Command:
    return [FREECELL, name, f"{deals[0]}-{deals[-1]}", *options]


def peer(deals: Sequence[int]) -> Command:
    """It runs on one core, despite its name, and neither prints nor checks its solutions."""
    program = require("freecell-solver-range-parallel-solve")
    return [program, str(deals[0]), str(deals[-1]), "1000", "-l", "lg"]


def starting(report: Report) -> None:
    def median_ms(arguments: str, expected: str) -> float:
        command = [FREECELL, *arguments.split()]
        return 1000 * median(seconds_for([command], expected) for _ in range(3 * ROUNDS))

    first = seconds_for([[FREECELL, "solve", "617"]], "solved")
    report.figure("solve 617, compiling the kernels", first, "s")
    report.at_most("--help", median_ms("--help", "solve"), 150, "ms")
    report.at_most("deal 617", median_ms("deal 617", "7D TD"), 150, "ms")
    report.figure("solve 617", median_ms("solve 617", "solved"), "ms")
    report.figure("rate 617", median_ms("rate 617", "Challenge"), "ms")


def solving(report: Report) -> None:
    cores = cpu_count()
    all_won, peer_ended = f"\n{len(DEALS):,} solved\n", f"Reached Board No. {DEALS[-1]}"
    contenders = {
        "peer": ([peer(DEALS)], peer_ended),
        "peer, a copy a core": ([peer(list(share)) for share in divide(cores, DEALS)], peer_ended),
        "ours": ([ours("solve", DEALS)], all_won),
        "ours, --jobs 1": ([ours("solve", DEALS, "--jobs", "1")], all_won),
        "ours, --replay": ([ours("solve", DEALS, "--replay")], all_won),
    }
    # They take turns, so that other work on the machine falls on all alike.
    rounds = [{name: seconds_for(*run) for name, run in contenders.items()} for _ in range(ROUNDS)]
    seconds = {name: median(each[name] for each in rounds) for name in contenders}
    for name, taken in seconds.items():
        report.figure(f"Solving {len(DEALS):,} deals: {name}", taken, "s")
    report.at_least(f"Speed-up on {cores} cores", seconds["peer"] / seconds["ours"], 2, "x")
    report.figure("Speed-up on one core", seconds["peer"] / seconds["ours, --jobs 1"], "x")
    report.figure(
        "Speed-up over a copy a core", seconds["peer, a copy a core"] / seconds["ours"], "x"
    )


def rating(report: Report) -> None:
    for options in (), ("--jobs", "1"):
        seconds = seconds_for([ours("rate", RATED, *options)], f"Deal {RATED[-1]} is rated")
        report.figure(" ".join([f"Rating {len(RATED)} deals", *options]), seconds, "s")


def main() -> None:
    report = Report("Commands")
    with TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        starting(report)
        solving(report)
        rating(report)
    report.finish()


if __name__ == "__main__":
    main()
