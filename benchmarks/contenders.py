"""The servers that `moves` compares. Each can set up a round in which deals 1 to N are won."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil

from benchmarks.lines import moves_by_hand
from benchmarks.load import Script
from games.rules.deals import deal
from tests.support.client import Player, chain
from tests.support.processes import free_port, is_listening, wait_until
from tests.support.programs import require
from tests.support.server import ROOT, Server

RIVAL = Path(__file__).parent / "rival"
# Other ASGI servers, with the options that make each fastest.
ASGI_SERVERS = {
    "granian": "--interface asginl --loop uvloop --no-log",
    "uvicorn": "--ws websockets-sansio --lifespan off --log-level warning",
}


class Contender(NamedTuple):
    script_for_deal: Callable[[int], Script]
    last_answer_holds: bytes


@contextmanager
def _running(command: list[str], port: int, env: dict[str, str] | None = None) -> Iterator[None]:
    with subprocess.Popen(command, env=env, cwd=ROOT) as process:
        try:
            wait_until(lambda: is_listening(port), " ".join(command))
            yield
        finally:
            parent = psutil.Process(process.pid)
            for each in parent, *parent.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def _frames(number: int) -> list[str]:
    return [json.dumps(command) for command in chain(moves_by_hand(number))]


@contextmanager
def echo() -> Iterator[Contender]:
    port = free_port()
    daphne = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "benchmarks.echo:application"]
    with _running(daphne, port):
        yield Contender(lambda n: Script(f"ws://127.0.0.1:{port}/", _frames(n), "{"), b'"move"')


@contextmanager
def _under(asgi_server: str, server: Server) -> Iterator[None]:
    server.manage("setup").check_returncode()
    command = [sys.executable, "-m", asgi_server, *ASGI_SERVERS[asgi_server].split()]
    command += ["--port", str(server.port), "freecell_site.asgi:application"]
    with _running(command, server.port, server.env):
        yield


@contextmanager
def freecell(*, asgi_server: str = "", **env: str) -> Iterator[Contender]:
    """At the end it is killed, and must still have every win that it announced."""
    games: list[tuple[Player, str]] = []
    with TemporaryDirectory() as data_dir:
        server = Server(data_dir, **env)
        player_of_deal = cache(lambda number: Player(server))

        def script(number: int) -> Script:
            player, state = player_of_deal(number), '{"type":"state"'
            games.append((player, player.new_game(number)))
            url = f"ws://127.0.0.1:{server.port}/ws/games/{games[-1][1]}"
            headers = {"Authorization": f"Bearer {player.token}"}
            return Script(url, _frames(number), state, headers, greetings=[(None, state)])

        with _under(asgi_server, server) if asgi_server else server:
            player_of_deal(1).http.get("deals/1")  # waits until the solver is out of the way
            yield Contender(script, b'"status":"won"')
        server.manage("verify").check_returncode()
        with server:
            assert all(player.state(game)["status"] == "won" for player, game in games)


@cache
def _install_rival() -> None:
    installed = RIVAL / "node_modules" / ".package-lock.json"
    locked_at = (RIVAL / "package-lock.json").stat().st_mtime
    if not installed.exists() or installed.stat().st_mtime < locked_at:
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(command, cwd=RIVAL, check=True)


def _socket_io(*event: object) -> str:
    return f"42/freecell,{json.dumps(event)}"


@contextmanager
def boardgame_io(store: str = "") -> Iterator[Contender]:
    """`store` is a folder or a PostgreSQL URL. It answers a move before it has stored it."""
    node, port = require("node"), free_port()
    _install_rival()
    lobby = httpx.Client(base_url=f"http://127.0.0.1:{port}/games/freecell/")

    def script(number: int) -> Script:
        made = lobby.post("create", json={"numPlayers": 1, "setupData": deal(number).columns})
        match = made.raise_for_status().json()["matchID"]
        joined = lobby.post(f"{match}/join", json={"playerID": "0", "playerName": "player"})
        secret = joined.raise_for_status().json()["playerCredentials"]
        sender = {"type": "move", "playerID": "0", "credentials": secret}
        actions = (
            {"type": "MAKE_MOVE", "payload": sender | {"args": [move]}}
            for move in moves_by_hand(number)
        )
        return Script(
            f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket",
            [_socket_io("update", each, turn, match, "0") for turn, each in enumerate(actions)],
            '42/freecell,["update"',
            greetings=[
                (None, "0"),
                ("40/freecell,", "40/freecell,"),
                (_socket_io("sync", match, "0", secret), '42/freecell,["matchData"'),
            ],
            heartbeats={b"2": "3"},
        )

    command = [node, str(RIVAL / "server.cjs"), str(port), store]
    with _running(command, port, {"PATH": os.environ["PATH"], "NODE_ENV": "production"}):
        yield Contender(script, b'"gameover":"won"')
