"""Boards with 1,000,000 results from 100,000 players, and with a tenth of that, over HTTP.

The databases take 5 GB of disk. In kept ones, the boards of the day and the week empty with time.
"""

import time
from argparse import ArgumentParser
from itertools import product
from statistics import median

from benchmarks.databases import DATABASES, Filled, add_options, filled
from benchmarks.report import Report, p99
from tests.support.client import Player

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


def wait_ms(player: Player, url: str) -> float:
    started = time.perf_counter()
    player.http.get(url).raise_for_status()
    return (time.perf_counter() - started) * 1000


def measure(report: Report, name: str, players: int, large: Filled, small: Filled) -> None:
    with large.server, small.server:
        last, stranger, small_stranger = (
            Player(server, credentials["token"]) for server, credentials in (large, large, small)
        )
        for each in stranger, small_stranger:
            del each.http.headers["Authorization"]
            each.http.get("deals/1")  # waits until the solver has loaded, and is out of the way
            each.http.get(f"{each.server.url}/leaderboards/easy")
        assert last.http.get("leaderboards/easy").json()["you"]["rank"] == players
        boards = [f"leaderboards/{board}" for board in (BOARDS + CROWDED) * ROUNDS]
        pairs = [(wait_ms(stranger, url), wait_ms(small_stranger, url)) for url in boards]
        pages = [wait_ms(stranger, f"{stranger.server.url}/{url}") for url in boards]
        ranks = [wait_ms(last, f"leaderboards/{board}") for board in CROWDED * 10 * ROUNDS]
    full, tenth = zip(*pairs, strict=True)
    report.at_most(f"{name}: first page through REST, p99", p99(full), 25, "ms")
    report.at_most(f"{name}: first page as HTML, p99", p99(pages), 25, "ms")
    report.at_most(f"{name}: first page with own rank of {players:,}, p99", p99(ranks), 25, "ms")
    report.at_most(f"{name}: against a tenth of the size", median(full) / median(tenth), 1.5, "x")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="with ten results each")
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    add_options(parser)
    options, report = parser.parse_args(), Report("Leaderboards")
    for database in [options.database] if options.database else DATABASES:
        with (
            filled("crowd", options.players, database, options.keep) as large,
            filled("crowd", options.players // 10, database, options.keep) as small,
        ):
            if not options.fill_only:
                measure(report, DATABASES[database], options.players, large, small)
    report.finish()


if __name__ == "__main__":
    main()
