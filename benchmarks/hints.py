"""Hints through REST on mid-game positions, and the solver process's memory at its deepest."""

import os
import random
import re
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.databases import filled
from benchmarks.report import Report, p99
from games.formats.boards import write_board
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.curio import Question, Searching, advise
from games.solver.process import SolverProcess
from games.solver.search import Solver
from tests.support.client import Player, chain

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


def latency(report: Report, contests: int) -> None:
    """Every other position is pasted, which takes a search of the sealed deals to recognise."""
    solver, seeded, verdicts = Solver(), random.Random(1), Counter[str]()
    waits_ms: dict[str, list[float]] = {"a numbered deal": [], "a pasted board": []}
    with filled("contests", contests, "sqlite") as (server, _), server:
        player = Player(server)
        player.http.post(f"games/{player.new_game()}/hint", timeout=120).raise_for_status()
        for number, kind in zip(seeded.sample(range(1, 10**6), POSITIONS), cycle(waits_ms)):
            cells = seeded.choice([4, 3])
            moves = part_of_a_game(solver, seeded, number, cells)
            if kind == "a pasted board":
                pasted = {"board": write_board(play(deal(number, cells), moves)), "cells": cells}
                game = player.http.post("imports", json=pasted).json()["id"]
            else:
                game = player.new_game(number, "easy" if cells == 4 else "hard")
                with player.socket(game) as socket:
                    for move in chain(moves):
                        socket.ask(move)
            started = time.perf_counter()
            answer = player.http.post(f"games/{game}/hint").json()
            waits_ms[kind].append((time.perf_counter() - started) * 1000)
            verdicts[answer.get("verdict") or answer["reason"]] += 1
    print(f"  With {contests:,} contests open:", dict(verdicts))
    for kind, waits in waits_ms.items():
        report.figure(f"A hint through REST on {kind}, median", median(waits), "ms")
        report.at_most(f"A hint through REST on {kind}, p99", p99(waits), 100, "ms")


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
    for contests in 0, 10_000:
        latency(report, contests)
    memory(report)
    report.finish()
