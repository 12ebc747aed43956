"""A tournament of 500: all start in one second, then play and watch the standings as some win."""

import asyncio
import gc
import json
import time
from argparse import ArgumentParser
from itertools import count, cycle
from statistics import median
from typing import Any

import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.databases import DATABASES, filled
from benchmarks.report import Report, p99
from games.rules.automatic import foundation_moves_win
from games.rules.moves import play
from games.solver.search import Solver
from tests.support.boards import board_of
from tests.support.client import Player, chain, command
from tests.support.server import Server

# They finish two a second, and all fit the first page of the standings.
WINNERS, SECONDS_A_WIN = 40, 0.5


class Entrant:
    """One player, with the tournament's socket open as its page has."""

    standings: ClientConnection
    state: dict[str, Any]

    def __init__(self, server: Server, token: str) -> None:
        self._port, self._token = server.port, token
        self.seen_at: list[float] = []  # when the standings first showed one more winner
        self._cards: asyncio.Future[bytes] = asyncio.Future()

    async def open(self, path: str) -> ClientConnection:
        socket = await connect(
            f"ws://127.0.0.1:{self._port}/ws/{path}",
            additional_headers={"Authorization": f"Bearer {self._token}"},
            proxy=None,
            compression=None,
            ping_interval=None,
        )
        await socket.recv()
        return socket

    async def watch(self) -> None:
        while frame := await self.standings.recv(decode=False):
            if not frame.startswith(b'{"type":"standings"'):
                self._cards.set_result(frame)
                continue
            winners = frame.count(b'"won":1', 0, frame.rindex(b'"you"'))
            self.seen_at += [time.perf_counter()] * (winners - len(self.seen_at))

    async def start_on_socket(self, path: str) -> None:
        await self.standings.send('{"type":"attempt"}')
        self.state = json.loads(await self._cards)

    async def start_by_rest(self, path: str) -> None:
        """Speaks HTTP itself, since a client library would use more time than the server."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(
            f"POST /api/v1/{path}/attempt HTTP/1.0\r\nHost: localhost\r\nContent-Length: 0\r\n"
            f"Authorization: Bearer {self._token}\r\n\r\n".encode()
        )
        self.state = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()


async def after(seconds: float, work: Any) -> None:
    await asyncio.sleep(seconds)
    await work


async def send(socket: ClientConnection, move: dict[str, Any]) -> float:
    started = time.perf_counter()
    await socket.send(json.dumps(move))
    assert (await socket.recv(decode=False)).startswith(b'{"type":"state"')
    return (time.perf_counter() - started) * 1000


async def play_on(socket: ClientConnection, waits_ms: list[float]) -> None:
    """Moves once a second until it is cancelled."""
    await send(socket, move := command("move", move="1a"))
    for text in cycle(["ab", "ba"]):
        await asyncio.sleep(1)
        waits_ms.append(await send(socket, move := command("move", move["id"], move=text)))


async def brought_to_last_move(socket: ClientConnection, line: list[str]) -> dict[str, Any]:
    *earlier, last = chain(line)
    for move in earlier:
        await send(socket, move)
    return dict(last)


async def evening(report: Report, name: str, entrants: list[Entrant]) -> None:
    board = board_of(entrants[0].state)
    moves = Solver().solve(board).moves
    # The game finishes itself after this many.
    line = moves[: next(n for n in count(1) if foundation_moves_win(play(board, moves[:n])))]
    sockets = [await each.open(f"games/{each.state['id']}") for each in entrants]
    last_moves = [await brought_to_last_move(socket, line) for socket in sockets[:WINNERS]]
    waits_ms: list[float] = []
    gc.freeze()
    playing = [
        asyncio.create_task(after(index / len(sockets), play_on(socket, waits_ms)))
        for index, socket in enumerate(sockets[WINNERS:])
    ]
    won_at = []
    for socket, move in zip(sockets, last_moves, strict=False):
        await asyncio.sleep(SECONDS_A_WIN)
        won_at.append(time.perf_counter())
        await send(socket, move)
    await asyncio.sleep(2)
    for task in playing:
        task.cancel()
    delays = [
        seen - won for each in entrants for won, seen in zip(won_at, each.seen_at, strict=True)
    ]
    report.figure(f"{name}: a finish reaches a viewer, median", median(delays), "s")
    report.at_most(f"{name}: a finish reaches the last viewer", max(delays), 1, "s")
    report.at_most(f"{name}: a move meanwhile, p99", p99(waits_ms), 25, "ms")


async def measure(
    report: Report, name: str, server: Server, tokens: list[str], deals: int, *, by_rest: bool
) -> None:
    host = Player(server)
    host.http.get("deals/1", timeout=120)  # waits until the solver has loaded
    path = f"tournaments/{host.http.post('tournaments', json={'deals': deals}).json()['id']}"
    entrants = [Entrant(server, token) for token in tokens]
    for each in entrants:
        each.standings = await each.open(path)
    watching = [asyncio.create_task(each.watch()) for each in entrants]
    await asyncio.sleep(5)  # the countdown, during which the worker draws the deals
    started = time.perf_counter()
    start = Entrant.start_by_rest if by_rest else Entrant.start_on_socket
    await asyncio.gather(
        *(after(index / len(entrants), start(each, path)) for index, each in enumerate(entrants))
    )
    assert {each.state["status"] for each in entrants} == {"playing"}
    what = f"{name}: the last has cards, {'by REST' if by_rest else 'on the socket'}"
    report.at_most(what, time.perf_counter() - started, 2, "s")
    if not by_rest:
        await evening(report, name, entrants)
    for task in watching:
        task.cancel()
    await asyncio.gather(*(each.standings.close() for each in entrants))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=500)
    parser.add_argument("--deals", type=int, default=3)
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    options, report = parser.parse_args(), Report("Tournaments")
    for database in [options.database] if options.database else DATABASES:
        with filled("seated", options.entrants, database) as (server, known), server:
            for by_rest in True, False:
                arguments = DATABASES[database], server, list(known["tokens"]), options.deals
                uvloop.run(measure(report, *arguments, by_rest=by_rest))
    report.finish()


if __name__ == "__main__":
    main()
