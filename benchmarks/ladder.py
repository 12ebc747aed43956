"""The ladder over HTTP: its boards at 100,000 players, and its next deal during deep hints."""

import threading
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from benchmarks.databases import DATABASES, add_options, filled
from benchmarks.hints import BOTTOMLESS_DEAL
from benchmarks.leaderboards import wait_ms
from benchmarks.report import Report, p99
from tests.support.client import Player, command
from tests.support.server import Server

READS = 150
DEALS = 200
# All players together take a deal this often, which is far more than one server's players do.
SECONDS_A_DEAL = 0.1


def boards(report: Report, name: str, last: Player, players: int) -> None:
    assert last.http.get("ladder/4").json()["you"]["rank"] == players
    reads = {
        "first page and the last rank": "ladder/4?by={}",
        "last page and the last rank": f"ladder/4?by={{}}&start={players - 50}",
        "the page as HTML, for a stranger": f"{last.server.url}/ladder/4?by={{}}",
    }
    for what, url in reads.items():
        waits = [wait_ms(last, url.format(by)) for by in ("streak", "best") * READS]
        report.figure(f"{name}: {what}, median", median(waits), "ms")
        report.at_most(f"{name}: {what}, p99", p99(waits), 25, "ms")


@contextmanager
def deep_hints(server: Server) -> Iterator[None]:
    """Keeps the deep solver busy with a position that it cannot decide."""
    player, is_done = Player(server), threading.Event()
    game = player.new_game(BOTTOMLESS_DEAL, "two-cells")

    def ask() -> None:
        while not is_done.is_set():
            player.http.post(f"games/{game}/hint", json={"deeper": True}, timeout=120)

    asker = threading.Thread(target=ask)
    asker.start()
    yield
    is_done.set()
    asker.join()


def next_deal_ms(player: Player, cells: int) -> float:
    started = time.perf_counter()
    answer = player.http.post(f"ladder/{cells}/game", timeout=120)
    waited = time.perf_counter() - started
    assert answer.status_code == 201
    player.send(answer.json()["id"], command("abandon")).raise_for_status()
    time.sleep(max(0, SECONDS_A_DEAL - waited))
    return waited * 1000


def dealing(report: Report, name: str, player: Player) -> None:
    with deep_hints(player.server):
        for cells in range(4, -1, -1):
            label = f"{name}: {cells} cells,"
            report.figure(f"{label} the server's first deal", next_deal_ms(player, cells), "ms")
            time.sleep(10)  # a quick game, during which the worker stocks up
            waits = [next_deal_ms(player, cells) for _ in range(DEALS)]
            report.figure(f"{label} next deal, median", median(waits), "ms")
            report.at_most(f"{label} next deal, p99", p99(waits), 100, "ms")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    parser.add_argument("--only", choices=["boards", "dealing"])
    add_options(parser)
    options, report = parser.parse_args(), Report("Ladder")
    for database in [options.database] if options.database else DATABASES:
        with filled("climbers", options.players, database, options.keep) as (server, known):
            if options.fill_only:
                continue
            with server:
                last = Player(server, known["token"])
                last.http.get("deals/1", timeout=120)  # waits until the solver has loaded
                if options.only != "dealing":
                    boards(report, DATABASES[database], last, options.players)
                if options.only != "boards":
                    token = server.manage("token", "climber", "--create").stdout.split()[-1]
                    dealing(report, DATABASES[database], Player(server, token))
    report.finish()


if __name__ == "__main__":
    main()
