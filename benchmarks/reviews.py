"""Imports and reviews through REST, from the first request to the findings."""

import random
import time
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Report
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
