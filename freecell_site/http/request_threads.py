"""Runs each of Django's requests in one go, on a thread that is kept for the next.

Django's own handler starts a thread for each request, which has to open a database connection,
and it crosses between that thread and the event loop for each piece of middleware.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, cast

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponseBase

from accounts.fair_use import costs
from accounts.fair_use.callers import current_share

# A rush gets as many threads as it needs, so that no request waits behind a slow one.
MOST_IDLE_THREADS = 8
# The others wait this long for more of the rush, since a new thread's connection is slow to open.
SPARE_THREAD_SECONDS = 2
# A request takes about this long on the event loop, besides the time in its thread.
LOOP_SECONDS = 0.001
# A request waits for the one before it to end, until that one is this old. Side by side, they would
# take the interpreter lock from moves twice as often, and end no sooner.
HEAD_START_SECONDS = 0.03


class KeptThreadsHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._idle: list[ThreadPoolExecutor] = []
        self._latest_has_had_its_turn: asyncio.Event | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
        scope = {**scope, "made": []}
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        _let_go(scope["made"])
        # An error or a cancellation skips this, because the thread may still be busy.
        self._idle.append(thread)
        if len(self._idle) > MOST_IDLE_THREADS:
            asyncio.get_running_loop().call_later(SPARE_THREAD_SECONDS, self._retire_spare)

    def _retire_spare(self) -> None:
        if len(self._idle) > MOST_IDLE_THREADS:
            # Otherwise its database connection stays open until a full garbage collection.
            self._idle.pop(0).submit(connections.close_all)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        share = current_share()

        def charged() -> HttpResponseBase:
            started = time.thread_time()
            try:
                response = self.get_response(request)
                cast(ASGIRequest, request).scope["made"].extend([request, response])
                return response
            finally:
                spent = time.thread_time() - started + LOOP_SECONDS
                share.charge(spent - costs.REQUEST_SECONDS)

        async with self._after_the_last_request():
            return await sync_to_async(charged)()

    @asynccontextmanager
    async def _after_the_last_request(self) -> AsyncIterator[None]:
        ahead, own = self._latest_has_had_its_turn, asyncio.Event()
        self._latest_has_had_its_turn = own
        timer = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, own.set)
        try:
            if ahead:
                await ahead.wait()
            yield
        finally:
            timer.cancel()
            own.set()


def _let_go(made: list[object]) -> None:
    """Frees a request, its view and its answer, which may hold megabytes.

    They refer to each other, so otherwise they would stay until the next full garbage collection,
    minutes later.
    """
    for each in made:
        context = getattr(each, "renderer_context", {})
        for part in context.get("view"), context.get("request"), each:
            getattr(part, "__dict__", {}).clear()
    made.clear()
