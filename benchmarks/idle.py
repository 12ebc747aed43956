"""The server's memory for each of 10,000 idle sockets, each with its own account and game.

That includes the game, which the server holds while it has a socket. So it is measured on new
games, and again half way through them.
"""

import asyncio
import json
import resource
import time
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

import psutil
import uvloop
from more_itertools import chunked
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.databases import run_script
from benchmarks.report import Report
from tests.support.client import Player
from tests.support.server import Server

MOST_KB = 40
FILES = resource.RLIMIT_NOFILE
# Opened before the first reading, so that what is loaded once is not charged to the sockets.
WARMING_SOCKETS = 50
OPENED_AT_ONCE = 50
STAGES = {"New games": 0, "40 moves in": 40}


async def open_socket(server: Server, game: str, token: str) -> ClientConnection:
    socket = await connect(
        f"ws://127.0.0.1:{server.port}/ws/games/{game}",
        additional_headers={"Authorization": f"Bearer {token}"},
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    )
    first = json.loads(await socket.recv())
    assert first["type"] != "refused", first
    return socket


async def open_all(server: Server, seats: list[tuple[str, str]]) -> list[ClientConnection]:
    sockets = []
    for batch in chunked(seats, OPENED_AT_ONCE):
        opening = (open_socket(server, game, token) for game, token in batch)
        sockets += await asyncio.gather(*opening)
    return sockets


async def measure(
    report: Report, stage: str, server: Server, seats: list[tuple[str, str]], seconds: int
) -> None:
    process = psutil.Process(server.process.pid)
    warming = await open_all(server, seats[:WARMING_SOCKETS])
    before, started = process.memory_info().rss, time.perf_counter()
    sockets = await open_all(server, seats[WARMING_SOCKETS:])
    report.figure(f"{stage}: opened", len(sockets) / (time.perf_counter() - started), "/s")
    process.cpu_percent()
    await asyncio.sleep(seconds)
    report.figure(f"{stage}: idling, of one core", process.cpu_percent(), "%")
    each_kb = (process.memory_info().rss - before) / len(sockets) / 1000
    for socket in warming + sockets:
        await socket.send('{"type": "ping"}')
        assert json.loads(await socket.recv())["type"] == "pong"
        socket.transport.abort()
    report.at_most(f"{stage}: resident memory a socket", each_kb, MOST_KB, "kB")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=30, help="how long they idle")
    options = parser.parse_args()
    count, (_, most_files) = options.sockets + WARMING_SOCKETS, resource.getrlimit(FILES)
    if 0 <= most_files < count + 100:
        parser.error(f"`ulimit -Hn` allows only {most_files:,} open files")
    resource.setrlimit(FILES, (count + 100, most_files))  # the server inherits it
    report = Report(f"{options.sockets:,} idle sockets")
    for stage, moves_in in STAGES.items():
        with TemporaryDirectory() as data_dir:
            server = Server(data_dir)
            made = run_script(server, "seated", count, moves_in)
            seats = list(zip(made["games"], made["tokens"], strict=True))
            with server:
                Player(server).http.get("deals/1")  # waits until the solver is out of the way
                uvloop.run(measure(report, stage, server, seats, options.seconds))
    report.finish()


if __name__ == "__main__":
    main()
