"""From a win in a daily of 10,000 until the last of 500 viewers has it, while another player moves.

Every viewer is an entrant, with a row and a rank of their own.
"""

import json
import selectors
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from statistics import median

import psutil

from benchmarks.databases import DATABASES, filled
from benchmarks.report import Report, p99
from benchmarks.watchers import Watcher
from tests.support.client import Player, Socket, chain
from tests.support.server import Server

ENTRANTS = 10_000
ARRIVING_AT_ONCE = 100
WINS = 10
SECONDS_A_WIN = 2
QUIET_SECONDS = 8
SECONDS_A_MOVE = 0.02

Move = dict[str, object]


def move_waits_ms(port: int, game: str, token: str, seconds: float) -> list[float]:
    """Give it its own process, so that reading the viewers' frames does not delay it."""
    player, waits = Watcher(port, f"/ws/games/{game}", token), []
    end = time.perf_counter() + seconds
    for move in chain(["1a", *["ab", "ba"] * int(seconds / SECONDS_A_MOVE)]):
        if (sent := time.perf_counter()) > end:
            break
        player.send(json.dumps(move))
        while not player.take(player.socket.recv(65536)):
            pass
        waits.append((time.perf_counter() - sent) * 1000)
        time.sleep(SECONDS_A_MOVE)
    return waits


def play(server: Server, daily: str, token: str, moves: list[Move]) -> tuple[Socket, int]:
    """Enters, and plays until the win or the last move. Gives the socket and the moves made."""
    player = Player(server, token)
    link = player.socket(player.http.post(f"contests/{daily}/attempt", json={}).json()["id"])
    for made, move in enumerate(moves, 1):
        if link.ask(move)["status"] == "won":
            return link, made
    return link, len(moves)


def hear(selector: selectors.BaseSelector, seconds: float) -> list[float]:
    """Reads for this long. Gives the wait in ms of each viewer who got a whole frame."""
    started, heard = time.perf_counter(), {}
    received: dict[Watcher, bytes] = {}
    while (left := started + seconds - time.perf_counter()) > 0:
        for key, _ in selector.select(left):
            data = key.data.socket.recv(1 << 20)
            received[key.data] = received.get(key.data, b"") + data
            if data.endswith(b'"}'):
                heard[key.data] = (time.perf_counter() - started) * 1000
    for viewer, data in received.items():
        viewer.take(data)
    return list(heard.values())


def measure(report: Report, server: Server, credentials: dict[str, str]) -> None:
    daily, process = credentials["daily"], psutil.Process(server.process.pid)
    mover = Player(server)
    mover.http.get("deals/1")  # waits for the solver to finish starting
    scout, *late = credentials["latecomers"].split()
    moves = chain(credentials["line"].split())
    *moves, winning_move = moves[: play(server, daily, scout, moves)[1]]
    winners = [play(server, daily, token, moves)[0] for token in late[:WINS]]
    tokens = credentials["viewers"].split()
    with ThreadPoolExecutor(ARRIVING_AT_ONCE) as door:
        viewers = list(door.map(partial(Watcher, server.port, f"/ws/contests/{daily}"), tokens))
    with selectors.DefaultSelector() as selector, ProcessPoolExecutor(1) as pool:
        for each in viewers:
            selector.register(each.socket, selectors.EVENT_READ, each)
        while hear(selector, 1):
            pass
        quiet = move_waits_ms(server.port, mover.new_game(), mover.token, QUIET_SECONDS)
        seconds = WINS * SECONDS_A_WIN
        moving = pool.submit(move_waits_ms, server.port, mover.new_game(), mover.token, seconds)
        slowest, before = [], sum(process.cpu_times()[:2])
        for link in winners:
            link.send(winning_move)
            waits = hear(selector, SECONDS_A_WIN)
            assert link.receive()["status"] == "won"
            assert len(waits) == len(viewers), len(waits)
            slowest.append(max(waits))
        used = sum(process.cpu_times()[:2]) - before
    report.figure("A win reaches the last viewer, median", median(slowest), "ms")
    report.at_most("The same, at worst", max(slowest), 1000, "ms")
    report.figure("Another player's move, median", median(moving.result()), "ms")
    report.at_most("The same, p99", p99(moving.result()), 25, "ms")
    report.figure("The same, p99, while nobody finishes", p99(quiet), "ms")
    report.figure("The server's processor time a win, with 100 moves", used / WINS * 1000, "ms")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    database = parser.parse_args().database
    report = Report(f"Standings: a daily of {ENTRANTS:,}, on {DATABASES[database]}")
    with filled("entrants", ENTRANTS, database) as (server, credentials), server:
        measure(report, server, credentials)
    report.finish()


if __name__ == "__main__":
    main()
