"""1,000 signed-in players on one process, each at a move a second.

Each plays to the win, reads the result, and opens a new game on a new socket. For every 100 moves
there is one hint and one read of a leaderboard: at full size, ten of each a second.
"""

from argparse import ArgumentParser
from statistics import median

import psutil
import uvloop

from benchmarks.databases import DATABASES
from benchmarks.report import Report, p99
from benchmarks.traffic import Habits, Traffic, server_with_accounts

MOVE_MS = 10


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--no-wins", action="store_true", help="for 40 s or so, no game ends")
    parser.add_argument("--limits", choices=["off", "on"], default="off", help="all at one address")
    parser.add_argument("--browsers", action="store_true", help="with cookies, not API tokens")
    parser.add_argument("--target", type=int, default=MOVE_MS, help="for a move's p99, in ms")
    options = parser.parse_args()
    habits = Habits(moves_to_spare=options.seconds + 1 if options.no_wins else 0)
    report = Report(
        f"{options.players:,} players for {options.seconds} s, on {DATABASES[options.database]}"
    )
    with server_with_accounts(
        options.players, options.database, options.limits, in_browsers=options.browsers
    ) as (server, accounts):
        traffic, process = Traffic(server, habits), psutil.Process(server.process.pid)
        uvloop.run(traffic.run(accounts, options.seconds, on_start=process.cpu_percent))
        report.figure("The server's process, of one core", process.cpu_percent(), "%")
        server.manage("verify").check_returncode()
    for what, waits in sorted(traffic.waits_ms.items()):
        note = f"{len(waits) / options.seconds:,.1f} a second; slowest {max(waits):,.0f} ms"
        report.figure(f"{what}, median", median(waits), "ms", note)
    report.at_most("Hints refused", traffic.refused_hints.total(), 0)
    report.at_most("Move, p99", p99(traffic.waits_ms["Move"]), options.target, "ms")
    report.finish()


if __name__ == "__main__":
    main()
