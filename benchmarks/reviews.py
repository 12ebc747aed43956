"""Imports and reviews through REST, from the first request to the findings."""

import random
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Report
from games.rules.deals import deal
from games.rules.moves import legal_steps, play
from games.solver.outcomes import Budget
from games.solver.search import Solver
from tests.support import fc_solve
from tests.support.client import Player
from tests.support.planted import planted_loss
from tests.support.server import Server


def seconds_to_review(player: Player, **game: object) -> float:
    state = player.http.post("imports", json=game).raise_for_status().json()
    started = time.perf_counter()
    while player.http.get(f"games/{state['id']}/review").raise_for_status().status_code == 202:
        time.sleep(0.05)
    return time.perf_counter() - started


def games_with_few_cells(cells: int) -> Iterator[dict[str, object]]:
    """Yields five wins, and five games that follow a win for ten moves and then play at random."""
    solver, seeded = Solver(), random.Random(cells)
    lines = ((n, solver.solve(deal(n, cells), Budget(50_000)).moves) for n in count(1))
    for number, line in islice(((n, line) for n, line in lines if line), 5):
        careless = line[:10]
        while len(careless) < 25 and (steps := [*legal_steps(play(deal(number, cells), careless))]):
            careless.append(seeded.choice(steps).text)
        for moves in line, careless:
            yield {"deal": number, "cells": cells, "solution": " ".join(moves)}


def main() -> None:
    report, seeded = Report("Reviews"), random.Random(1)
    lines = {n: fc_solve.solution(n) for n in seeded.sample(range(1, 10**6), 80)}
    wins = [(n, " ".join(line)) for n, line in lines.items() if 100 <= len(line) <= 120][:21]
    losses = [planted_loss(Solver(), seeded) for _ in range(20)]
    with TemporaryDirectory() as data_dir, Server(data_dir) as server:
        player = Player(server)
        player.http.get("deals/1")  # waits for the kernels to be compiled
        first, *won = [seconds_to_review(player, deal=n, solution=line) for n, line in wins]
        lost = [
            seconds_to_review(player, deal=number, cells=cells, solution=" ".join(moves))
            for number, cells, moves, _ in losses
        ]
        report.figure("The first review, which starts the worker's solver", first, "s")
        report.figure("Won games of about 100 moves, median", median(won), "s")
        report.at_most("Won games of about 100 moves, slowest of 20", max(won), 2, "s")
        report.at_most("Lost games, slowest of 20", max(lost), 2, "s")
        for cells in 2, 1, 0:
            few = [seconds_to_review(player, **game) for game in games_with_few_cells(cells)]
            report.figure(f"Games with {cells} of the 4 cells, slowest of 10", max(few), "s")
        for moves in 1000, 10_000:
            shuttle = " ".join(["1a", *["ab", "ba"] * (moves // 2 - 1)])
            started = time.perf_counter()
            seconds = seconds_to_review(player, deal=1, solution=shuttle)
            report.figure(
                f"Importing {moves:,} moves", time.perf_counter() - started - seconds, "s"
            )
            report.figure("Reviewing them", seconds, "s")
    report.finish()


if __name__ == "__main__":
    main()
