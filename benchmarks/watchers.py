"""From a move being sent until the last of 500 watchers has it, beside stock Channels groups.

Then what watchers who stop reading cost the player and the server.
"""

import json
import os
import selectors
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.report import Report
from games.wire.states import GameState
from tests.support.client import Player, Socket, chain
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.server import Server
from tests.support.services import Postgres, Redis

WATCHERS = 500
MOVES = 41
DEAF_WATCHERS = 5
MOVES_UNHEARD = 3000


class Watcher:
    """Reads on the caller's thread, and parses only once the clock has stopped."""

    def __init__(self, port: int, path: str, token: str = "") -> None:
        self.protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"))
        self.socket = socket.create_connection(("127.0.0.1", port))
        request = self.protocol.connect()
        request.headers["Authorization"] = f"Bearer {token}" if token else "None"
        self.protocol.send_request(request)
        self._flush()
        while not self.take(self.socket.recv(65536)):
            pass

    def take(self, data: bytes) -> list[Frame]:
        self.protocol.receive_data(data)
        self._flush()  # pongs
        frames = (each for each in self.protocol.events_received() if isinstance(each, Frame))
        return [frame for frame in frames if frame.opcode is Opcode.TEXT]

    def send(self, text: str) -> None:
        self.protocol.send_text(text.encode())
        self._flush()

    def _flush(self) -> None:
        for data in self.protocol.data_to_send():
            self.socket.sendall(data)


def to_the_last_ms(player: Watcher, watchers: Sequence[Watcher], frames: list[str]) -> float:
    waits = []
    with selectors.DefaultSelector() as selector:
        for each in player, *watchers:
            selector.register(each.socket, selectors.EVENT_READ, each)
        for frame in frames:
            received = dict.fromkeys([player, *watchers], b"")
            waiting, started = set(received), time.perf_counter()
            player.send(frame)
            while waiting:
                for key, _ in selector.select():
                    received[key.data] += key.data.socket.recv(65536)
                    if received[key.data].endswith(b"}"):  # checked below to be a whole frame
                        waiting.discard(key.data)
            waits.append((time.perf_counter() - started) * 1000)
            assert all(len(watcher.take(data)) == 1 for watcher, data in received.items())
            time.sleep(0.02)
    for each in player, *watchers:
        each.socket.close()
    return median(waits)


@contextmanager
def stock_server(redis_url: str) -> Iterator[int]:
    port = free_port()
    daphne = [
        sys.executable,
        "-m",
        "daphne",
        "-v0",
        "-p",
        str(port),
        "benchmarks.groups:application",
    ]
    with subprocess.Popen(daphne, env={**os.environ, "REDIS_URL": redis_url}) as process:
        try:
            wait_until(lambda: is_listening(port), "the stock server")
            yield port
        finally:
            process.kill()


def compare(report: Report, name: str, processes: int, **env: str) -> None:
    """The player is on the first process, and the watchers on the last."""
    with TemporaryDirectory() as data_dir, ExitStack() as stack:
        servers = [stack.enter_context(Server(data_dir, **env)) for _ in range(processes)]
        stock = [stack.enter_context(stock_server(env.get("REDIS_URL", ""))) for _ in servers]
        player = Player(servers[0])
        player.http.get("deals/1")  # waits for the solver to finish starting
        path = f"/ws/games/{player.new_game()}"
        with Socket(servers[0], path) as first:
            state = {key: first.first[key] for key in GameState.__struct_fields__}
        ours = to_the_last_ms(
            Watcher(servers[0].port, path, player.token),
            [Watcher(servers[-1].port, path) for _ in range(WATCHERS)],
            [json.dumps(move) for move in chain(["1a", *["ab", "ba"] * (MOVES // 2)])],
        )
        theirs = to_the_last_ms(
            Watcher(stock[0], "/"),
            [Watcher(stock[-1], "/") for _ in range(WATCHERS)],
            [json.dumps(state, separators=(",", ":"))] * MOVES,
        )
    report.figure(f"{name}: ours, durable first", ours, "ms")
    report.figure(f"{name}: stock groups", theirs, "ms")
    report.at_least(f"{name}: sooner by", theirs / ours, 4, "x")


def stop_reading(report: Report) -> None:
    with TemporaryDirectory() as data_dir, Server(data_dir) as server:
        player, process = Player(server), psutil.Process(server.process.pid)
        player.http.get("deals/1")
        waits: dict[int, list[float]] = {}
        for count in 0, DEAF_WATCHERS:
            game = player.new_game()
            deaf = [Watcher(server.port, f"/ws/games/{game}") for _ in range(count)]
            before, peak, waits[count] = process.memory_info().rss, 0, []
            with player.socket(game) as link:
                for move in chain(["1a", *["ab", "ba"] * (MOVES_UNHEARD // 2)]):
                    sent = time.perf_counter()
                    link.ask(move)
                    waits[count].append((time.perf_counter() - sent) * 1000)
                    peak = max(peak, process.memory_info().rss)
        peers = {each.raddr for each in process.net_connections()}
        left = sum(watcher.socket.getsockname() in peers for watcher in deaf)
    report.at_most(f"Of {DEAF_WATCHERS} watchers that never read, still connected", left, 0)
    report.at_most("The server's growth meanwhile, at its peak", (peak - before) / 1e6, 10, "MB")
    # While they are all still connected.
    alone, watched = (median(waits[count][:400]) for count in waits)
    report.figure("The player's wait for an answer, unwatched", alone, "ms")
    report.at_most("The same with those watchers", watched, round(alone + 1, 2), "ms")


def main() -> None:
    report = Report(f"Watchers: {WATCHERS} of one game, median of {MOVES} moves")
    compare(report, "One process", 1)
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        compare(report, "Across two processes", 2, **env)
    stop_reading(report)
    report.finish()


if __name__ == "__main__":
    main()
