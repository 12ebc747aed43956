"""Ten minutes of play in which games, guests, watchers and sockets come and go.

Memory is flat if the server's resident size grows by at most 2% over the second half: from its
median in the tenth before half time to its median in the last tenth.
"""

import asyncio
from argparse import ArgumentParser
from statistics import median

import psutil
import uvloop
from more_itertools import divide

from benchmarks.databases import DATABASES
from benchmarks.report import Report, p99
from benchmarks.traffic import Habits, Headers, Traffic, server_with_accounts

HABITS = Habits(reconnect=0.02, watch=0.005, leave=0.002)
MOST_GROWTH_PERCENT = 2


async def megabytes_by_second(
    traffic: Traffic, accounts: list[Headers], seconds: int
) -> list[float]:
    process, started, sizes = psutil.Process(traffic.server.process.pid), asyncio.Event(), []

    async def sample() -> None:
        await started.wait()
        for _ in range(seconds):
            sizes.append(process.memory_info().rss / 1e6)
            await asyncio.sleep(1)

    await asyncio.gather(sample(), traffic.run(accounts, seconds, on_start=started.set))
    return sizes


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=600, help="at least 10")
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    options = parser.parse_args()
    if options.seconds < 10:
        parser.error("--seconds must be at least 10")
    name = DATABASES[options.database]
    report = Report(f"Soak: {options.players:,} players for {options.seconds} s, on {name}")
    with server_with_accounts(options.players, options.database) as (server, accounts):
        traffic = Traffic(server, HABITS)
        sizes = uvloop.run(megabytes_by_second(traffic, accounts, options.seconds))
        solvers = psutil.Process(server.process.pid).children()
        solvers_mb = sum(each.memory_info().rss for each in solvers) / 1e6
        server.manage("verify").check_returncode()
        logged = [line for line in server.log().splitlines() if " ERROR " in line]
    for what, waits in sorted(traffic.waits_ms.items()):
        report.figure(what, len(waits), "times")
    report.figure("Move, p99", p99(traffic.waits_ms["Move"]), "ms")
    tenths = [median(tenth) for tenth in divide(10, sizes)]
    print("  Resident MB, by tenths:", *(f"{size:.1f}" for size in tenths))
    report.figure("The solver's processes, at the end", solvers_mb, "MB")
    report.at_most("Errors in the server's log", len(logged), 0)
    growth = (tenths[9] / tenths[4] - 1) * 100
    report.at_most("Growth over the second half", growth, MOST_GROWTH_PERCENT, "%")
    report.finish()


if __name__ == "__main__":
    main()
