"""Durable moves a second on one Daphne process, beside a Channels consumer that only echoes.

Each of 200 authenticated sockets plays its own deal from the first move to the win.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import load
from benchmarks.report import Report, p99
from tests.support import fc_solve
from tests.support.client import Player, chain
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.table import Table

SOCKETS = 200
ROUNDS = 5


@cache
def moves_by_hand(number: int) -> list[str]:
    table, moves = Table(number), []
    for move in fc_solve.solution(number):
        if not table.state.outcome:
            table.play(move)
            moves.append(move)
    return moves


def new_games(players: list[Player]) -> list[load.Script]:
    return [
        load.Script(
            f"ws://127.0.0.1:{player.server.port}/ws/games/{player.new_game(number)}",
            player.token,
            [json.dumps(command) for command in chain(moves_by_hand(number))],
        )
        for number, player in enumerate(players, start=1)
    ]


@contextmanager
def echo_server() -> Iterator[str]:
    port = free_port()
    daphne = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "benchmarks.echo:application"]
    with subprocess.Popen(daphne) as process:
        try:
            wait_until(lambda: is_listening(port), "the echo server")
            yield f"ws://127.0.0.1:{port}/"
        finally:
            process.kill()


def compare(report: Report, name: str, echo_url: str, **env: str) -> None:
    ours, echoes = [], []
    with TemporaryDirectory() as data_dir, Server(data_dir, **env) as server:
        players = [Player(server) for _ in range(SOCKETS)]
        for _ in range(ROUNDS):
            scripts = new_games(players)
            ours.append(load.run(scripts, server_speaks_first=True))
            assert all(json.loads(last)["status"] == "won" for last in ours[-1].last_answers)
            echoed = [replace(script, url=echo_url) for script in scripts]
            echoes.append(load.run(echoed, server_speaks_first=False))
        server.kill()
        assert server.manage("verify").returncode == 0
        with server:
            assert {player.http.get("records").json()["easy"]["won"] for player in players} == {
                ROUNDS
            }
    rate, echo_rate = (median(run.answers_a_second for run in runs) for runs in (ours, echoes))
    report.figure(f"{name}: durable moves", rate, "/s")
    report.figure(f"{name}: wait for an answer, p99", median(p99(r.waits_ms) for r in ours), "ms")
    report.figure("Stock echo, in turns with it", echo_rate, "/s")
    report.at_least(f"{name} against the echo", rate / echo_rate, 1, "x")


def main() -> None:
    report = Report(f"Moves: {SOCKETS} sockets, median of {ROUNDS} rounds")
    with echo_server() as echo_url:
        compare(report, "SQLite", echo_url)
        with Postgres() as postgres, Redis() as redis:
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            compare(report, "PostgreSQL and Redis", echo_url, **env)
    report.finish()


if __name__ == "__main__":
    main()
