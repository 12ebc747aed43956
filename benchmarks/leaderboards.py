"""Boards with 1,000,000 results from 100,000 players, and with a tenth of that, over HTTP.

Filling the databases takes about a quarter of an hour, and 5 GB of disk.
"""

import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import product
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Report, p99
from tests.support.client import Player
from tests.support.server import Server
from tests.support.services import Postgres

PLAYERS = 100_000
ROUNDS = 3

BOARDS = [
    f"{board}&wins={wins}&{scope}"
    for board, wins, scope in product(
        ["easy?by=score", "hard?by=score"]
        + [
            f"{key}?by={by}"
            for key in ("relaxed", "standard", "challenge")
            for by in ("moves", "time")
        ],
        ["clean", "first", "all"],
        ["period=all", "period=week", "period=today", "deal=1"],
    )
]
# The two boards that hold every player.
CROWDED = [
    f"easy?wins={wins}&{scope}" for wins in ("clean", "first", "all") for scope in ("", "deal=617")
]


def filled(stack: ExitStack, players: int, database_url: str) -> tuple[Server, str]:
    server = Server(stack.enter_context(TemporaryDirectory()), DATABASE_URL=database_url)
    fill = [sys.executable, "-m", "benchmarks.crowd", str(players)]
    return server, subprocess.check_output(fill, env=server.env, text=True).strip()


def wait_ms(player: Player, url: str) -> float:
    started = time.perf_counter()
    player.http.get(url).raise_for_status()
    return (time.perf_counter() - started) * 1000


def measure(
    report: Report, name: str, large: tuple[Server, str], small: tuple[Server, str]
) -> None:
    with large[0], small[0]:
        last, stranger, small_stranger = Player(*large), Player(*large), Player(*small)
        for each in stranger, small_stranger:
            del each.http.headers["Authorization"]
            each.http.get("deals/1")  # waits until the solver has loaded, and is out of the way
            each.http.get(f"{each.server.url}/leaderboards/easy")
        assert last.http.get("leaderboards/easy").json()["you"]["rank"] == PLAYERS
        boards = [f"leaderboards/{board}" for board in (BOARDS + CROWDED) * ROUNDS]
        pairs = [(wait_ms(stranger, url), wait_ms(small_stranger, url)) for url in boards]
        pages = [wait_ms(stranger, f"{stranger.server.url}/{url}") for url in boards]
        ranks = [wait_ms(last, f"leaderboards/{board}") for board in CROWDED * 10 * ROUNDS]
    full, tenth = zip(*pairs, strict=True)
    report.at_most(f"{name}: first page through REST, p99", p99(full), 25, "ms")
    report.at_most(f"{name}: first page as HTML, p99", p99(pages), 25, "ms")
    report.at_most(f"{name}: first page with own rank of 100,000, p99", p99(ranks), 25, "ms")
    report.at_most(f"{name}: against a tenth of the size", median(full) / median(tenth), 1.5, "x")


def main() -> None:
    report = Report("Leaderboards")
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        for name, new_database in ("SQLite", str), ("PostgreSQL", postgres.new_database):
            large, small = (
                filled(stack, size, new_database()) for size in (PLAYERS, PLAYERS // 10)
            )
            measure(report, name, large, small)
    report.finish()


if __name__ == "__main__":
    main()
