"""Players who move on a timetable, win, and begin again, while others read the leaderboards.

The loop is open: a move's wait counts from when it was due, however late the last answer was.
"""

import asyncio
import gc
import random
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import msgspec
from aiohttp import ClientSession, ClientWebSocketResponse, WSMsgType

from benchmarks.databases import filled, run_script
from benchmarks.lines import moves_by_hand
from tests.support.client import Player, command
from tests.support.server import Server

DEALS = 200
EARLIER_EVENTS = 1_000_000
SEATED_AT_ONCE = 20
BOARDS = ["easy", "easy?period=today", "easy?period=week&wins=all", "hard", "standard?by=time"]

Headers = dict[str, str]


@dataclass(frozen=True)
class Habits:
    """The chance of each, for every move made."""

    hint: float = 0.01
    leaderboard: float = 0.01
    reconnect: float = 0
    watch: float = 0
    moves_to_spare: int = 0  # not a chance: how far from their wins the players begin, at least
    leave: float = 0  # the game stays open, and a new guest takes the seat


class PlayerSocket:
    """A socket that is read all the time, so that it answers the server's pings."""

    def __init__(self, session: ClientSession, socket: ClientWebSocketResponse) -> None:
        self._session, self._socket = session, socket
        self._unread: asyncio.Queue[str | None] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url: str, headers: Headers) -> "PlayerSocket":
        session = ClientSession(headers=headers)
        opened = cls(session, await session.ws_connect(url))
        first = await opened.receive()
        assert first["type"] != "refused", first
        return opened

    async def send(self, message: object) -> None:
        await self._socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)

    async def receive(self) -> Any:
        if (frame := await self._unread.get()) is None:
            raise ConnectionError("The server hung up")
        return msgspec.json.decode(frame)

    async def close(self, *, with_goodbye: bool = True) -> None:
        if with_goodbye:
            await self._socket.close()
        await self._session.close()
        await self._reading

    async def _read(self) -> None:
        async for frame in self._socket:
            self._unread.put_nowait(frame.data)
        self._unread.put_nowait(None)


def bearing(token: str) -> Headers:
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def server_with_accounts(
    players: int, database: str, limits: str = "off", *, in_browsers: bool = False
) -> Iterator[tuple[Server, list[Headers]]]:
    """Its boards are full, and its solver is ready. Gives the headers that name each account."""
    with filled("history", EARLIER_EVENTS, database) as (server, _):
        if in_browsers:
            accounts = run_script(server, "signed_in", players)
        else:
            accounts = [bearing(token) for token in run_script(server, "seated", players)["tokens"]]
        server.env["FREECELL_RATE_LIMITS"] = limits
        with server:
            Player(server).http.get("deals/1")
            yield server, accounts


class Traffic:
    def __init__(self, server: Server, habits: Habits) -> None:
        self.server, self.habits = server, habits
        self.random = random.Random(1)
        self.waits_ms: defaultdict[str, list[float]] = defaultdict(list)
        self.refused_hints = Counter[str]()

    async def run(
        self, accounts: list[Headers], seconds: float, on_start: Callable[[], object] = lambda: None
    ) -> None:
        """One player an account, each at a move a second."""
        for number in range(1, DEALS + 1):
            moves_by_hand(number)
        self._http = ClientSession(f"{self.server.url}/api/v1/", raise_for_status=True)
        seats = [SimulatedPlayer(self, account) for account in accounts]
        door = asyncio.Semaphore(SEATED_AT_ONCE)
        await asyncio.gather(*(seat.begin_part_way(door) for seat in seats))
        self.waits_ms.clear()
        self.refused_hints.clear()
        gc.disable()  # a collection here would count as the server's delay
        on_start()
        start = time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._read_boards(len(seats), start, start + seconds, tasks))
            for seat in seats:
                tasks.create_task(seat.play(start + self.random.random(), start + seconds))
        await asyncio.gather(self._http.close(), *(seat.socket.close() for seat in seats))

    def note(self, what: str, since: float) -> None:
        self.waits_ms[what].append((time.perf_counter() - since) * 1000)

    async def request(self, what: str, path: str, account: Headers, body: object = None) -> Any:
        started, method = time.perf_counter(), "GET" if body is None else "POST"
        if body is not None and "Cookie" in account:
            account = account | {"Idempotency-Key": secrets.token_hex(8)}  # as the page sends
        response = await self._http.request(method, path, json=body, headers=account)
        answer = await response.read()
        self.note(what, started)
        return msgspec.json.decode(answer)

    async def _read_boards(
        self, players: int, due: float, end: float, tasks: asyncio.TaskGroup
    ) -> None:
        while (due := due + self.random.expovariate(players * self.habits.leaderboard)) < end:
            await asyncio.sleep(due - time.perf_counter())
            path = f"leaderboards/{self.random.choice(BOARDS)}"
            tasks.create_task(self.request("Leaderboard", path, {}))


class SimulatedPlayer:
    def __init__(self, traffic: Traffic, account: Headers) -> None:
        self._traffic, self._account = traffic, account
        self._hint_asked_at = 0.0
        self._watcher: PlayerSocket | None = None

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
            if state["status"] == "won":
                self._traffic.note("Winning move", due)
            await self._between_moves(state)
        await self._stop_watching()

    async def _between_moves(self, state: dict[str, Any]) -> None:
        traffic, habits, chance = self._traffic, self._traffic.habits, self._traffic.random.random
        await self._stop_watching()
        if not self._moves:
            assert state["status"] == "won", state
            await traffic.request("Result of a win", f"results/{self._game}", self._account)
            await self._hang_up()
            await self._begin()
        elif chance() < habits.leave:
            await self._hang_up()
            self._account = bearing((await traffic.request("New guest", "guests", {}, {}))["token"])
            await self._begin()
        elif chance() < habits.reconnect:
            await self._hang_up()
            self.socket = await self._open(f"games/{self._game}")
        elif chance() < habits.watch:
            path = traffic.random.choice([f"games/{self._game}", "leaderboards/easy"])
            self._watcher = await self._open(path)
        elif chance() < habits.hint and not self._hint_asked_at:
            self._hint_asked_at = time.perf_counter()
            await self.socket.send({"type": "hint", "id": command("hint")["id"]})

    async def _begin(self) -> None:
        number = self._traffic.random.randint(1, DEALS)
        wanted = {"difficulty": "easy", "deal": number}
        self._game = (await self._traffic.request("New game", "games", self._account, wanted))["id"]
        self._moves, self._head = moves_by_hand(number)[::-1], None
        self.socket = await self._open(f"games/{self._game}")

    async def _open(self, path: str) -> PlayerSocket:
        started = time.perf_counter()
        url = f"{self._traffic.server.url}/ws/{path}"
        socket = await PlayerSocket.open(url, self._account)
        self._traffic.note("New socket", started)
        return socket

    async def _hang_up(self) -> None:
        """Half the time without a goodbye, as when a page dies."""
        self._hint_asked_at = 0
        await self.socket.close(with_goodbye=self._traffic.random.random() < 0.5)

    async def _stop_watching(self) -> None:
        if self._watcher:
            await self._watcher.close()
            self._watcher = None

    async def _move(self) -> dict[str, Any]:
        move = command("move", self._head, move=self._moves.pop())
        self._head = move["id"]
        await self.socket.send(move)
        while True:
            frame = await self._receive()
            if frame["type"] == "state" and frame["head"] == self._head:
                return frame

    async def _receive(self) -> dict[str, Any]:
        frame: dict[str, Any] = await self.socket.receive()
        if frame["type"] == "refused":
            assert frame["id"] != self._head, frame
            self._traffic.refused_hints[frame["reason"]] += 1
            self._hint_asked_at = 0
        elif frame["type"] == "hint":
            self._traffic.note("Hint", self._hint_asked_at)
            self._hint_asked_at = 0
        return frame
