"""Players who move on a timetable, win, and begin again, while others read the leaderboards.

The loop is open: a move's wait counts from when it was due, however late the last answer was.
"""

import asyncio
import gc
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.databases import filled, run_script
from benchmarks.lines import moves_by_hand
from tests.support.client import Player, command
from tests.support.server import Server

DEALS = 200
EARLIER_EVENTS_A_PLAYER = 1000
SEATED_AT_ONCE = 20
BOARDS = ["easy", "easy?period=today", "easy?period=week&wins=all", "hard", "standard?by=time"]


@dataclass(frozen=True)
class Habits:
    """The chance of each, for every move made."""

    hint: float = 0.01
    leaderboard: float = 0.01
    reconnect: float = 0
    watch: float = 0
    moves_to_spare: int = 0  # not a chance: how far from their wins the players begin, at least
    leave: float = 0  # the game stays open, and a new guest takes the seat


async def open_socket(server: Server, path: str, token: str) -> ClientConnection:
    socket = await connect(
        f"ws://127.0.0.1:{server.port}/ws/{path}",
        additional_headers={"Authorization": f"Bearer {token}"},
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    )
    first = json.loads(await socket.recv())
    assert first["type"] != "refused", first
    return socket


@contextmanager
def server_with_accounts(
    players: int, database: str, limits: str = "off"
) -> Iterator[tuple[Server, list[str]]]:
    """Its boards are full, and its solver is ready. Gives the accounts' tokens."""
    with filled("history", players * EARLIER_EVENTS_A_PLAYER, database) as (server, _):
        tokens = run_script(server, "seated", players)["tokens"]
        server.env["FREECELL_RATE_LIMITS"] = limits
        with server:
            Player(server, tokens[0]).http.get("deals/1")
            yield server, tokens


class Traffic:
    def __init__(self, server: Server, habits: Habits) -> None:
        self.server, self.habits = server, habits
        self.random = random.Random(1)
        self.waits_ms: defaultdict[str, list[float]] = defaultdict(list)
        self.refused_hints = Counter[str]()
        self._http = httpx.AsyncClient(base_url=f"{server.url}/api/v1/", timeout=60)

    async def run(
        self, tokens: list[str], seconds: float, on_start: Callable[[], object] = lambda: None
    ) -> None:
        """One player a token, each at a move a second."""
        for number in range(1, DEALS + 1):
            moves_by_hand(number)
        seats = [SimulatedPlayer(self, token) for token in tokens]
        door = asyncio.Semaphore(SEATED_AT_ONCE)
        await asyncio.gather(*(seat.begin_part_way(door) for seat in seats))
        self.waits_ms.clear()
        self.refused_hints.clear()
        gc.freeze()
        on_start()
        start = time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._read_boards(len(seats), start, start + seconds, tasks))
            for seat in seats:
                tasks.create_task(seat.play(start + self.random.random(), start + seconds))
        await asyncio.gather(self._http.aclose(), *(seat.socket.close() for seat in seats))

    def note(self, what: str, since: float) -> None:
        self.waits_ms[what].append((time.perf_counter() - since) * 1000)

    async def request(self, what: str, path: str, token: str = "", body: object = None) -> Any:
        started, headers = time.perf_counter(), {"Authorization": f"Bearer {token}"}
        response = await self._http.request(
            "GET" if body is None else "POST", path, json=body, headers=headers if token else {}
        )
        self.note(what, started)
        return response.raise_for_status().json()

    async def _read_boards(
        self, players: int, due: float, end: float, tasks: asyncio.TaskGroup
    ) -> None:
        while (due := due + self.random.expovariate(players * self.habits.leaderboard)) < end:
            await asyncio.sleep(due - time.perf_counter())
            path = f"leaderboards/{self.random.choice(BOARDS)}"
            tasks.create_task(self.request("Leaderboard", path))


class SimulatedPlayer:
    def __init__(self, traffic: Traffic, token: str) -> None:
        self._traffic, self._token = traffic, token
        self._hint_asked_at = 0.0
        self._watcher: ClientConnection | None = None

    async def begin_part_way(self, door: asyncio.Semaphore) -> None:
        """So that wins come at a steady rate from the first second."""
        async with door:
            await self._begin()
            latest = max(1, len(self._moves) - self._traffic.habits.moves_to_spare)
            for _ in range(self._traffic.random.randrange(latest)):
                await self._move()

    async def play(self, first_due: float, end: float) -> None:
        for due in count(first_due):
            if due >= end:
                break
            if self._hint_asked_at:
                with suppress(TimeoutError):
                    async with asyncio.timeout(due - time.perf_counter()):
                        while self._hint_asked_at:
                            await self._receive()
            await asyncio.sleep(due - time.perf_counter())
            state = await self._move()
            self._traffic.note("Move", due)
            await self._between_moves(state)
        await self._stop_watching()

    async def _between_moves(self, state: dict[str, Any]) -> None:
        traffic, habits, chance = self._traffic, self._traffic.habits, self._traffic.random.random
        await self._stop_watching()
        if not self._moves:
            assert state["status"] == "won", state
            await traffic.request("Result of a win", f"results/{self._game}", self._token)
            await self._hang_up()
            await self._begin()
        elif chance() < habits.leave:
            await self._hang_up()
            self._token = (await traffic.request("New guest", "guests", body={}))["token"]
            await self._begin()
        elif chance() < habits.reconnect:
            await self._hang_up()
            self.socket = await self._open(f"games/{self._game}")
        elif chance() < habits.watch:
            path = traffic.random.choice([f"games/{self._game}", "leaderboards/easy"])
            self._watcher = await self._open(path)
        elif chance() < habits.hint and not self._hint_asked_at:
            self._hint_asked_at = time.perf_counter()
            await self.socket.send(json.dumps({"type": "hint", "id": command("hint")["id"]}))

    async def _begin(self) -> None:
        number = self._traffic.random.randint(1, DEALS)
        wanted = {"difficulty": "easy", "deal": number}
        self._game = (await self._traffic.request("New game", "games", self._token, wanted))["id"]
        self._moves, self._head = moves_by_hand(number)[::-1], None
        self.socket = await self._open(f"games/{self._game}")

    async def _open(self, path: str) -> ClientConnection:
        started = time.perf_counter()
        socket = await open_socket(self._traffic.server, path, self._token)
        self._traffic.note("New socket", started)
        return socket

    async def _hang_up(self) -> None:
        """Half the time without a goodbye, as when a page dies."""
        self._hint_asked_at = 0
        if self._traffic.random.random() < 0.5:
            self.socket.transport.abort()
        else:
            await self.socket.close()

    async def _stop_watching(self) -> None:
        if self._watcher:
            await self._watcher.close()
            self._watcher = None

    async def _move(self) -> dict[str, Any]:
        move = command("move", self._head, move=self._moves.pop())
        self._head = move["id"]
        await self.socket.send(json.dumps(move))
        while True:
            frame = await self._receive()
            if frame["type"] == "state" and frame["head"] == self._head:
                return frame

    async def _receive(self) -> dict[str, Any]:
        frame: dict[str, Any] = json.loads(await self.socket.recv())
        if frame["type"] == "refused":
            assert frame["id"] != self._head, frame
            self._traffic.refused_hints[frame["reason"]] += 1
            self._hint_asked_at = 0
        elif frame["type"] == "hint":
            self._traffic.note("Hint", self._hint_asked_at)
            self._hint_asked_at = 0
        return frame
