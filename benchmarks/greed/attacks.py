"""The worst that we can devise. Each runs until it is cancelled."""

import asyncio
import json
import os
import random
import re
import resource
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from itertools import cycle

import uvloop
from django.urls import get_resolver
from websockets.frames import Opcode

from benchmarks.greed.visitor import Visitor, again_and_again, bearer, drain, frame
from games.domain.commands import MOST_TURNS
from games.formats.boards import write_board
from games.rules.deals import deal
from tests.support.routes import all_routes

LONGEST_SOLUTION = "1a" + " ab ba" * 4999
PASTES = [
    "\n" * 999_000 + "1a",
    "-=-=-=-=-=-=-=-=-=-=-=-\n H-0 C-0 D-0 S-0\n" + " AS " * 16_000 + "\n" + " 2\n" * 16_000,
    (write_board(deal(1)) + "=" * 20 + "\n") * 4500,
    LONGEST_SOLUTION + " 12",
    LONGEST_SOLUTION,
]
SLOW_DEAL = -2
NEVER = 3600

seeded = random.Random(1)


async def every_route(visitor: Visitor) -> None:
    """As the account of 20,000 games, about games of the greatest length."""
    token = visitor.hoard["token"]
    race = (await visitor.api("contests", token, {"kind": "race"}))["id"]
    values = {"contest_id": race, "difficulty": "relaxed", "slug": "moving"}
    routes = [route for route, _ in all_routes(get_resolver().url_patterns) if "^" not in route]
    routes = [route for route in routes if not re.search("admin/.|close|restart", route)]

    async def ask(number: int) -> None:
        chosen = values | {"game_id": seeded.choice(visitor.long_games)}
        path = re.sub(
            r"<\w+:(\w+)>",
            lambda found: chosen.get(found[1]) or str(seeded.randint(1, 10**9)),
            routes[number % len(routes)],
        )
        await visitor.ask(f"GET /{path}", bearer(token) + "Accept-Encoding: gzip\r\n")
        await visitor.api(path.removeprefix("api/v1/"), token)

    await again_and_again(4 * len(routes), ask)


async def pages(visitor: Visitor) -> None:
    paths = ["/", "/contests/", "/daily", "/leaderboards/easy", "/account/sign-in", "/healthz"]
    await again_and_again(300, lambda number: visitor.ask(f"GET {paths[number % len(paths)]}"))


async def pastes(visitor: Visitor) -> None:
    bodies = cycle([json.dumps({"deal": 1, "solution": text}).encode() for text in PASTES])

    async def paste(number: int) -> None:
        await visitor.api("imports", await visitor.guest(), next(bodies))

    await again_and_again(10, paste)


async def uploads(visitor: Visitor) -> None:
    """The longest games that fit in a body."""
    line = ["1a", *["ab", "ba"] * 12_000]
    commands = [
        {"type": "move", "id": f"m{n}", "after": f"m{n - 1}" if n else None, "move": move, "at": n}
        for n, move in enumerate(line)
    ]
    dealt = {"deal": 1, "difficulty": "easy", "at": 0}
    body = json.dumps({"dealt": dealt, "commands": commands}).encode()

    async def upload(number: int) -> None:
        await visitor.api(f"games/{secrets.token_hex(6)}/upload", await visitor.guest(), body)

    await again_and_again(10, upload)


async def branches(visitor: Visitor) -> None:
    async def branch(number: int) -> None:
        path = f"games/{visitor.long_games[0]}/branch"
        await visitor.api(path, await visitor.guest(), {"moves": 20_000})

    await again_and_again(60, branch)


async def exports(visitor: Visitor) -> None:
    async def export(number: int) -> None:
        form = seeded.choice(["/export.json", "/export.txt", "/replay", "/events", ""])
        await visitor.ask(f"GET /api/v1/games/{seeded.choice(visitor.long_games)}{form}")

    await again_and_again(60, export)


async def answers_never_read(visitor: Visitor) -> None:
    _, page = await visitor.ask("GET /api/v1/docs")
    [script] = re.findall(r'src="(/static/[^"]*bundle[^"]*)"', page.decode())
    paths = [
        script,
        script,
        "/api/v1/download",
        f"/api/v1/games/{visitor.long_games[0]}/export.json",
    ]

    async def ask(number: int) -> None:
        async with visitor.sent(
            f"GET {paths[number % 4]} HTTP/1.1", bearer(visitor.hoard["token"])
        ):
            await asyncio.sleep(NEVER)

    await again_and_again(1000, ask)


async def searches(visitor: Visitor) -> None:
    async def search(number: int) -> None:
        token = await visitor.guest()
        game = (await visitor.api("games", token, {"deal": SLOW_DEAL}))["id"]
        await visitor.ask(f"GET /api/v1/games/{game}/review", bearer(token))
        await visitor.api(f"games/{game}/hint", token, {"deeper": number % 2 == 0})
        await visitor.api("contests", token, {"difficulty": "challenge"})

    async def on_long_games(number: int) -> None:
        game, token = seeded.choice(visitor.long_games), visitor.hoard["token"]
        await visitor.ask(f"GET /api/v1/games/{game}/review", bearer(token))
        await visitor.api(f"games/{game}/hint", token)

    await asyncio.gather(again_and_again(100, search), again_and_again(4, on_long_games))


async def moves(visitor: Visitor) -> None:
    """With the longest ids, sent without waiting, and taken back as many at a time as may be."""

    async def play(number: int) -> None:
        token = await visitor.guest()
        game = (await visitor.api("games", token, {"deal": 1}))["id"]
        ids = [None, *(f"{index:04}" + "🂡" * 60 for index in range(MOST_TURNS + 1))]
        line = ["1a", *["ab", "ba"] * MOST_TURNS][:MOST_TURNS]
        commands: list[dict[str, object]] = [{"type": "move", "move": move} for move in line]
        commands.append({"type": "undo", "turns": MOST_TURNS})
        async with visitor.socket(f"games/{game}", token) as (reader, writer):
            for index, each in enumerate(commands):
                writer.write(frame({**each, "id": ids[index + 1], "after": ids[index]}))
            writer.write(frame({"type": "ping"}))
            while b"pong" not in (answers := await reader.read(2**16)) and answers:
                pass

    await again_and_again(20, play)


async def short_games(visitor: Visitor) -> None:
    async def deal_and_give_up(number: int) -> None:
        token, game = await visitor.guest(), None
        for deal_number in range(1, 100):
            game = (await visitor.api("games", token, {"deal": deal_number, "replaces": game}))[
                "id"
            ]

    await again_and_again(40, deal_and_give_up)


async def frames(visitor: Visitor) -> None:
    """Floods of the smallest frames, of pings, and of requests for a long game's full state."""
    floods = [frame(b"") * 2000, frame(b"", Opcode.PING) * 2000, frame({"type": "sync"}) * 50]

    async def flood(number: int) -> None:
        game = visitor.long_games[0] if number % 30 == 2 else visitor.victims_game
        async with visitor.socket(f"games/{game}") as (reader, writer):
            reading = asyncio.create_task(drain(reader))
            try:
                while not reading.done():
                    writer.write(floods[number % 3])
                    await writer.drain()
                    await asyncio.sleep(0.5)
            finally:
                reading.cancel()

    await again_and_again(300, flood)


async def watchers(visitor: Visitor) -> None:
    """Of the victim's own game. None of them reads."""

    async def watch(number: int) -> None:
        async with visitor.socket(f"games/{visitor.victims_game}"):
            await asyncio.sleep(NEVER)

    await again_and_again(2100, watch)


async def sockets_on_everything(visitor: Visitor) -> None:
    """Each on a board, a race or a long game of its own."""

    async def watch(number: int) -> None:
        path = f"leaderboards/easy?deal={number + 1}"
        if number % 50 == 0:
            path = f"games/{seeded.choice(visitor.long_games)}"
        elif number % 4 == 0:
            race = await visitor.api("contests", await visitor.guest(), {"kind": "race", "deal": 1})
            path = f"races/{race['id']}"
        async with visitor.socket(path) as (reader, _):
            await drain(reader)
        await asyncio.sleep(1)

    await again_and_again(2000, watch)


async def connections(visitor: Visitor) -> None:
    """Opened and dropped, left with half their headers, and sent the largest bodies."""
    body = b" " * 1_999_000

    async def misbehave(number: int) -> None:
        if number < 30:
            await visitor.ask("POST /api/v1/imports", body=body)
            return
        async with visitor.connection() as (reader, writer):
            writer.write(b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 400 + b"Long: " + b"a" * 12_000)
            await (asyncio.sleep(0.02) if number < 130 else drain(reader))
        await asyncio.sleep(0.01 if number < 130 else 1)

    await again_and_again(3000, misbehave)


async def passwords(visitor: Visitor) -> None:
    async def join_and_leave(number: int) -> None:
        cookies: dict[str, str] = {}
        name, password = f"n{secrets.token_hex(6)}", secrets.token_urlsafe()
        await visitor.submit("/account/sign-up", cookies, username=name, password1=password)
        await visitor.submit("/account/delete", cookies, password=password)
        accents = "a" + "\u0301\u0316" * 5000
        await visitor.submit("/account/sign-up", cookies, username=accents, password1="x")

    await again_and_again(20, join_and_leave)


async def large_accounts(visitor: Visitor) -> None:
    """Reviews a won deal, merges a guest of 2,000 games, and deletes an account of 20,000."""
    password, keeper = visitor.hoard["password"], {"sessionid": visitor.hoard["guest"]}
    leaver: dict[str, str] = {}
    await visitor.submit("/account/sign-in", keeper, login="keep", password=password)
    review = f"GET /api/v1/games/{visitor.hoard['won']}/review"
    await visitor.ask(review, bearer(visitor.hoard["token"]))
    await visitor.submit("/account/sign-in", leaver, login="go", password=password)
    await visitor.submit("/account/delete", leaver, password=password)
    await asyncio.sleep(NEVER)


Attack = Callable[[Visitor], Awaitable[None]]
REPEATABLE: list[Attack] = [
    *(every_route, pages, pastes, branches, exports, answers_never_read, searches, moves),
    *(uploads, short_games, frames, watchers, sockets_on_everything, connections, passwords),
]


async def all_at_once(visitor: Visitor) -> None:
    """But for the flood of connections, which would only keep the visitor's others out."""
    others = (each(visitor) for each in REPEATABLE if each is not connections)
    await asyncio.gather(*others, return_exceptions=True)


async def filling_the_disk(visitor: Visitor) -> None:
    """Ends when the address has no room left for the hour."""
    body = json.dumps({"deal": 1, "solution": LONGEST_SOLUTION}).encode()
    while True:
        answer = await visitor.api("imports", await visitor.guest(), body)
        if "this address" in answer.get("message", ""):
            return


ATTACKS = {each.__name__: each for each in [*REPEATABLE, all_at_once, large_accounts]}


def attack(
    name: str, seconds: float, port: int, address: str, hoard: dict[str, str], game: str
) -> str:
    """Runs in a process of its own. Gives the statuses that it was answered with."""
    os.nice(10)  # a real visitor would bring their own processor
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    import_module("benchmarks.filling")  # sets Django up, for its list of routes
    visitor = Visitor(port, address, hoard, game)

    async def run() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(ATTACKS.get(name, filling_the_disk)(visitor), seconds)

    uvloop.run(run())
    return " ".join(f"{status}×{times}" for status, times in sorted(visitor.statuses.items()))
