"""One address does the worst that we can devise, while a player elsewhere plays on.

The default limits are on. Each attack comes from an address that has its whole allowance left, in a
process of its own. The player makes 40 moves a second, and a wait runs from when a move was due.
"""

import multiprocessing
import re
import time
from argparse import ArgumentParser
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from statistics import median

import psutil
import psycopg

from benchmarks.databases import DATABASES, filled
from benchmarks.greed.attacks import ATTACKS, attack
from benchmarks.report import Report, p99
from tests.support.client import Player, command
from tests.support.processes import wait_until
from tests.support.server import Server

MOVE_P99_MS, LONGEST_WAIT_MS = 25, 250
MOST_WRITTEN_MB, MOST_MEMORY_MB = 100, 400
MOVES_A_SECOND = 40
GAMES_HOARDED = 20_000
FILES_AT_REST = 200


def moving(player: Player, game: str, until: Future[str]) -> list[float]:
    waits_ms, line = [], cycle(["ab", "ba"])
    with player.socket(game, ping_interval=None) as socket:
        head = socket.ask(command("move", move="1a"))["head"]
        for due in count(time.perf_counter(), 1 / MOVES_A_SECOND):
            if until.done():
                break
            time.sleep(max(0, due - time.perf_counter()))
            head = socket.ask(command("move", head, move=next(line)))["head"]
            waits_ms.append((time.perf_counter() - due) * 1000)
    return waits_ms


def browsing(player: Player, until: Future[str]) -> list[float]:
    """The same player loads the page, is dealt a game and asks for a hint, once a second."""
    waits_ms = []
    while not until.done():
        started = time.perf_counter()
        player.http.get(player.server.url).raise_for_status()
        game = player.http.post("games", json={}).raise_for_status().json()["id"]
        player.http.post(f"games/{game}/hint").raise_for_status()
        waits_ms.append((time.perf_counter() - started) * 1000)
        time.sleep(1)
    return waits_ms


def _is_rid_of_the_visitor(server: Server) -> bool:
    """The next attack comes from another address, so it must not begin on top of this one."""
    return bool(psutil.Process(server.process.pid).num_fds() < FILES_AT_REST)


def stored_mb(server: Server) -> float:
    size = sum(path.stat().st_size for path in server.data_dir.glob("*.*"))
    if url := server.env["DATABASE_URL"]:
        with psycopg.connect(url) as connection:
            [[tables]] = connection.execute("SELECT pg_database_size(current_database())")
        size += tables
    return float(size / 1e6)


def peak_mb(process: psutil.Process) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def report_memory(report: Report, server: Server) -> None:
    main = psutil.Process(server.process.pid)
    children = [each for each in main.children() if "spawn_main" in " ".join(each.cmdline())]
    solvers = [each for each in children if any("llvmlite" in m.path for m in each.memory_maps())]
    side = sum(peak_mb(each) for each in children if each not in solvers)
    report.figure("The side process at its peak", side, "MB")
    report.figure(
        f"The {len(solvers)} solver processes at theirs", sum(map(peak_mb, solvers)), "MB"
    )
    report.at_most(
        "The server at its peak, with the side process", peak_mb(main) + side, MOST_MEMORY_MB, "MB"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("attacks", nargs="*", help="by default, all of them")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    options = parser.parse_args()
    report = Report(f"One greedy address, on {DATABASES[options.database]}")
    with filled("hoard", GAMES_HOARDED, options.database) as (server, hoard):
        server.env["FREECELL_RATE_LIMITS"] = "on"
        addresses = (f"127.0.1.{number}" for number in count(1))

        def withstand(name: str, seconds: float) -> None:
            player, spawn = Player(server), multiprocessing.get_context("spawn")
            game = player.new_game()
            with ProcessPoolExecutor(1, spawn) as elsewhere, ThreadPoolExecutor() as threads:
                done = elsewhere.submit(
                    attack, name, seconds, server.port, next(addresses), hoard, game
                )
                browsed = threads.submit(browsing, player, done)
                waits = moving(player, game, done)
            print(f"{name}: {done.result()}")
            wait_until(lambda: _is_rid_of_the_visitor(server), "its connections to close", 60)
            report.at_most("Move, p99", p99(waits), MOVE_P99_MS, "ms")
            report.at_most("Move, slowest", max(waits), LONGEST_WAIT_MS, "ms")
            note = f"slowest {max(browsed.result()):,.0f} ms"
            report.figure(
                "A page, a New Deal and a hint, median", median(browsed.result()), "ms", note
            )

        with server:
            Player(server).http.get("deals/1", timeout=120)
            if not options.attacks or "filling_the_disk" in options.attacks:
                before = stored_mb(server)
                withstand("filling_the_disk", 600)
                report.at_most(
                    "Written in its hour", stored_mb(server) - before, MOST_WRITTEN_MB, "MB"
                )
            for name in ATTACKS:
                if name in options.attacks or not options.attacks:
                    is_long = name in ("all_at_once", "large_accounts")
                    withstand(name, options.seconds * (3 if is_long else 1))
            report_memory(report, server)
            report.at_most("Tracebacks in the log", server.log().count("Traceback"), 0)
    report.finish()


if __name__ == "__main__":
    main()
