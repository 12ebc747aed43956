"""Closed-loop sockets: each sends its next frame when the last has been answered.

Frames are encoded before the clock starts and answers are not parsed, so that the generator leaves
the processor to the server. Every server gets the same treatment, without compression.
"""

import asyncio
import gc
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import uvloop
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

LONGEST_RUN_SECONDS = 600


@dataclass
class Script:
    url: str
    frames: list[str]
    answers_begin: str
    headers: dict[str, str] = field(default_factory=dict)
    # Before the clock starts: a frame to send, if any, and how the frame to wait for begins.
    greetings: Sequence[tuple[str | None, str]] = ()
    # The replies to what the server may send besides answers. Anything else is a failure.
    heartbeats: dict[bytes, str] = field(default_factory=dict)


@dataclass
class Run:
    answers_a_second: float
    waits_ms: list[float]
    last_answers: list[bytes]
    generator_busy: float  # the share of one core


def _encoded(payload: bytes, opcode: Opcode = Opcode.TEXT) -> bytes:
    return Frame(opcode, payload).serialize(mask=True)


class _Loop(asyncio.Protocol):
    """Takes a connection over from the library once it is open."""

    def __init__(self, transport: asyncio.Transport, script: Script) -> None:
        self.waits_ms: list[float] = []
        self.last_answer: asyncio.Future[bytes] = asyncio.Future()
        self.transport, self._script = transport, script
        self._frames = iter([_encoded(frame.encode()) for frame in script.frames])
        self._answers_begin, self._unread = script.answers_begin.encode(), b""
        transport.set_protocol(self)

    def send_next(self, answer: bytes = b"") -> None:
        if frame := next(self._frames, None):
            self._sent = time.perf_counter()
            self.transport.write(frame)
        else:
            self.last_answer.set_result(answer)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._received(data[0] & 0x0F, data[start:end])
            data = data[end:]
        self._unread = data

    def _received(self, opcode: int, payload: bytes) -> None:
        if opcode == Opcode.PING:
            self.transport.write(_encoded(payload, Opcode.PONG))
        elif payload.startswith(self._answers_begin):
            self.waits_ms.append((time.perf_counter() - self._sent) * 1000)
            self.send_next(payload)
        elif payload in self._script.heartbeats:
            self.transport.write(_encoded(self._script.heartbeats[payload].encode()))
        else:
            self.connection_lost(RuntimeError(f"Not an answer: {payload!r}"))

    def connection_lost(self, error: Exception | None) -> None:
        if not self.last_answer.done():
            self.last_answer.set_exception(error or ConnectionError("The server hung up"))


async def _open(script: Script) -> _Loop:
    socket = await connect(
        script.url,
        additional_headers=script.headers,
        proxy=None,
        compression=None,
        ping_interval=None,
    )
    for frame, awaited in script.greetings:
        if frame:
            await socket.send(frame)
        while not (await socket.recv(decode=True)).startswith(awaited):
            pass
    return _Loop(socket.transport, script)


async def _run(scripts: Sequence[Script]) -> Run:
    async with asyncio.timeout(LONGEST_RUN_SECONDS):
        loops = [await _open(script) for script in scripts]
        gc.freeze()
        started, used = time.perf_counter(), time.process_time()
        for loop in loops:
            loop.send_next()
        last_answers = await asyncio.gather(*(loop.last_answer for loop in loops))
        seconds, used = time.perf_counter() - started, time.process_time() - used
    for loop in loops:
        loop.transport.close()
    waits_ms = [wait for loop in loops for wait in loop.waits_ms]
    return Run(len(waits_ms) / seconds, waits_ms, last_answers, used / seconds)


def run(scripts: Sequence[Script]) -> Run:
    return uvloop.run(_run(scripts))
