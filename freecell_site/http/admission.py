"""Lets each HTTP request in, at its address's turn and within its limits of memory and time."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

import msgspec
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from accounts.fair_use import costs, limits
from accounts.fair_use.callers import Memory, caller_of, serving
from accounts.fair_use.costs import Cost
from freecell_site.http.api.errors import Problem
from freecell_site.http.bodies import TurnedAway, read_body

# An answer must start within this long of the request's arrival. The deepest hint takes 15.
ANSWER_SECONDS = 60
# A waiting request takes this much memory. Its headers and body are copied a few times besides.
REQUEST_BYTES, COPIES = 16_000, 3
# Getting a request as far as its queue takes the event loop about this long.
ARRIVAL_SECONDS = 0.0005
# A larger answer is collected before it is sent, so that a slow reader holds up no queue,
# unless its address has this many such readers.
SENT_AS_IT_COMES, LARGE_AT_ONCE = 64 * 1024, 6


def cost_at(path: str, method: str) -> Cost:
    if path.startswith(settings.STATIC_URL):
        return costs.FILES
    try:
        route = resolve(path)
    except Resolver404:
        return costs.QUICK
    return costs.cost_of(route.func, route.app_name, method) or costs.HEAVY


class Admission:
    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        request = _Request(scope, receive, send)
        try:
            await request.answer_by(self._app)
        except TurnedAway as refusal:
            await request.refuse(*refusal.args)
        finally:
            request.memory.resize(0)


class _Request:
    def __init__(self, scope: Any, receive: Any, send: Any) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self._caller, self._cost = caller_of(scope), cost_at(scope["path"], scope["method"])
        self.memory = Memory(self._caller)
        self._body: bytes | None = None
        self._collected: list[Any] = []
        self._apology: asyncio.Task[None] | None = None

    async def answer_by(self, app: Any) -> None:
        cost, headers = self._cost, sum(len(name + value) for name, value in self._scope["headers"])
        self._body = await read_body(
            self._scope, self._receive, lambda size: self._hold(COPIES * (headers + size))
        )
        if self._body is None:
            return  # the client has gone
        self._deadline = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._give_up)
        self._hang_up = asyncio.ensure_future(self._receive())
        self._caller.share(costs.CONNECTIONS).charge(ARRIVAL_SECONDS)
        async with AsyncExitStack() as until_sent:
            until_sent.callback(self._deadline.cancel)
            until_sent.callback(self._hang_up.cancel)
            until_sent.callback(self._collected.clear)
            until_sent.enter_context(serving(self._caller, share := self._caller.share(cost)))
            async with self._caller.place(cost, cost.at_once), self._caller.lead(cost):
                if not self._hang_up.done():
                    await share.turn(cost.usual_seconds)
                if not (self._apology or self._hang_up.done()):
                    await app(self._scope, self._next_message, self._pass_on)
                if self._collected:
                    await until_sent.enter_async_context(
                        self._caller.place(_Request, LARGE_AT_ONCE)
                    )
            for message in self._collected:
                await self._send(message)
        if self._apology:
            await self._apology

    def _give_up(self) -> None:
        """Answers with a 503. The app is not cancelled: it sees the connection close, and stops."""
        problem = Problem("unavailable", "The server could not answer in time. Try again shortly.")
        self._apology = asyncio.create_task(self.refuse(503, problem))

    async def refuse(self, status: int, problem: Problem) -> None:
        kind, body = b"application/json", msgspec.json.encode(problem)
        if status in (429, 503) and not self._scope["path"].startswith("/api/"):
            page = render_to_string(f"{status}.html", {"message": problem.message})
            kind, body = b"text/html; charset=utf-8", page.encode()
        headers = [(b"content-type", kind), (b"cache-control", b"no-store")]
        headers += [(b"connection", b"close")]
        await self._send({"type": "http.response.start", "status": status, "headers": headers})
        await self._send({"type": "http.response.body", "body": body})

    def _hold(self, size: int) -> None:
        if not self.memory.resize(REQUEST_BYTES + size):
            raise TurnedAway(429, Problem("rate_limited", limits.MEMORY.message))

    async def _next_message(self) -> Any:
        if self._body is None:
            return await self._hang_up
        body, self._body = self._body, None
        return {"type": "http.request", "body": body}

    async def _pass_on(self, message: Any) -> None:
        if self._apology:
            return
        if message["type"] == "http.response.start":
            self._deadline.cancel()
            if not self._cost.streams and _length_of(message) > SENT_AS_IT_COMES:
                self._collected.append(message)
                return
        if self._collected:
            self._collected.append(message)
            return
        if message.get("more_body"):
            await self._caller.share(self._cost).turn(costs.CONNECTIONS.usual_seconds)
        await self._send(message)


def _length_of(start: Any) -> int:
    lengths = (value for name, value in start["headers"] if name.lower() == b"content-length")
    return int(next(lengths, 0))
