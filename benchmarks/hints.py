"""Hints through REST on mid-game positions, and the solver process's memory at its deepest."""

import os
import random
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Report, p99
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.curio import Question, Searching, advise
from games.solver.process import SolverProcess
from games.solver.search import Solver
from tests.support.client import Player, chain
from tests.support.server import Server

POSITIONS = 600
# With two cells this deal fills every table, and is still undecided at the end of the budget.
BOTTOMLESS_DEAL = 3000231


def part_of_a_game(solver: Solver, seeded: random.Random, number: int, cells: int) -> list[str]:
    """Up to half of a winning line, then up to five moves at random."""
    line = solver.solve(deal(number, cells)).moves
    moves = line[: seeded.randint(0, len(line) // 2)]
    board = play(deal(number, cells), moves)
    for _ in range(seeded.randint(0, 5)):
        if steps := list(legal_steps(board)):
            board = apply(board, step := seeded.choice(steps))
            moves.append(step.text)
    return moves


def latency(report: Report) -> None:
    solver, seeded, waits_ms, verdicts = Solver(), random.Random(1), [], Counter[str]()
    with TemporaryDirectory() as data_dir, Server(data_dir) as server:
        player = Player(server)
        player.http.post(f"games/{player.new_game()}/hint").raise_for_status()
        for number in seeded.sample(range(1, 10**6), POSITIONS):
            difficulty, cells = seeded.choice([("easy", 4), ("hard", 3)])
            game = player.new_game(number, difficulty)
            with player.socket(game) as socket:
                for move in chain(part_of_a_game(solver, seeded, number, cells)):
                    socket.ask(move)
            started = time.perf_counter()
            answer = player.http.post(f"games/{game}/hint").json()
            if "verdict" in answer:  # else the game finished itself
                waits_ms.append((time.perf_counter() - started) * 1000)
                verdicts[answer["verdict"]] += 1
    print("  Verdicts:", dict(verdicts))
    report.figure("A hint through REST, median", median(waits_ms), "ms")
    report.at_most("A hint through REST, p99", p99(waits_ms), 100, "ms")


def peak_megabytes_after_deepest_search(solver: Searching) -> float:
    advice, _ = advise(solver, Question(deal(BOTTOMLESS_DEAL, cells=2), [], deeper=True))
    assert advice.verdict == "suggestion"
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def memory(report: Report) -> None:
    with TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache
        for start in "having compiled", "from the cache":
            peak = SolverProcess().submit(peak_megabytes_after_deepest_search).result()
            report.at_most(f"Solver process at the deepest budget, {start}", peak, 400, "MB")


if __name__ == "__main__":
    report = Report("Hints")
    latency(report)
    memory(report)
    report.finish()
