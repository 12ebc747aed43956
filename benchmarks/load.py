"""Closed-loop sockets: each sends its next frame when the last has been answered."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass

import uvloop
from websockets.asyncio.client import ClientConnection, connect


@dataclass
class Script:
    url: str
    token: str
    frames: list[str]


@dataclass
class Run:
    answers_a_second: float
    waits_ms: list[float]
    last_answers: list[str | bytes]


def run(scripts: Sequence[Script], *, server_speaks_first: bool) -> Run:
    waits_ms: list[float] = []

    async def play(socket: ClientConnection, script: Script) -> str | bytes:
        for frame in script.frames:
            sent = time.perf_counter()
            await socket.send(frame)
            answer = await socket.recv()
            waits_ms.append((time.perf_counter() - sent) * 1000)
        return answer

    async def play_all() -> Run:
        async with AsyncExitStack() as stack:
            sockets = []
            for script in scripts:
                headers = {"Authorization": f"Bearer {script.token}"}
                opening = connect(script.url, additional_headers=headers, proxy=None)
                sockets.append(await stack.enter_async_context(opening))
                if server_speaks_first:
                    await sockets[-1].recv()
            started = time.perf_counter()
            last_answers = await asyncio.gather(*map(play, sockets, scripts))
            return Run(len(waits_ms) / (time.perf_counter() - started), waits_ms, last_answers)

    return uvloop.run(play_all())
