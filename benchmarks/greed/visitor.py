"""The greedy visitor's client. It is as cheap as can be, to leave the processor to the server."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlencode

from websockets.frames import Frame, Opcode

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n"
)


def frame(message: object, opcode: Opcode = Opcode.TEXT) -> bytes:
    payload = message if isinstance(message, bytes) else json.dumps(message).encode()
    return Frame(opcode, payload).serialize(mask=True)


def bearer(token: str) -> str:
    return f"Authorization: Bearer {token}\r\n" if token else ""


class Visitor:
    def __init__(self, port: int, address: str, hoard: dict[str, str], victims_game: str) -> None:
        self._port, self._address = port, address
        self.hoard, self.long_games, self.victims_game = hoard, hoard["long"].split(), victims_game
        self.statuses = Counter[int]()

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Streams]:
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self._port, local_addr=(self._address, 0), limit=4096
        )
        try:
            yield reader, writer
        finally:
            writer.transport.abort()

    @asynccontextmanager
    async def sent(self, line: str, headers: str = "", body: bytes = b"") -> AsyncIterator[Streams]:
        async with self.connection() as (reader, writer):
            headers += f"Host: localhost\r\nContent-Length: {len(body)}\r\n"
            writer.write(f"{line}\r\n{headers}\r\n".encode() + body)
            yield reader, writer

    async def ask(self, request: str, headers: str = "", body: bytes = b"") -> tuple[str, bytes]:
        """The head and the body of the answer."""
        async with self.sent(f"{request} HTTP/1.0", headers, body) as (reader, _):
            head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        self.statuses[int(head[9:12] or 0)] += 1
        return head.decode(), answer

    async def api(self, path: str, token: str = "", body: object = None) -> Any:
        headers = f"{bearer(token)}Content-Type: application/json\r\n"
        content = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        return json.loads((await self.ask(f"POST /api/v1/{path}", headers, content))[1])

    async def guest(self) -> str:
        return str((await self.api("guests"))["token"])

    async def submit(self, page: str, cookies: dict[str, str], **fields: str) -> None:
        """Fills in a form, and keeps the cookies that come back."""

        async def ask(request: str, body: bytes = b"") -> None:
            jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
            kind = "Content-Type: application/x-www-form-urlencoded"
            head, _ = await self.ask(request, f"Cookie: {jar}\r\n{kind}\r\n", body)
            cookies.update(re.findall(r"Set-Cookie: (\w+)=(\w+)", head))

        await ask("GET /")
        token = next(value for name, value in cookies.items() if name.endswith("_csrf"))
        await ask(f"POST {page}", urlencode({**fields, "csrfmiddlewaretoken": token}).encode())

    @asynccontextmanager
    async def socket(self, path: str, token: str = "") -> AsyncIterator[Streams]:
        async with self.sent(f"GET /ws/{path} HTTP/1.1", UPGRADE + bearer(token)) as streams:
            self.statuses[int((await streams[0].readuntil(b"\r\n\r\n"))[9:12])] += 1
            yield streams


async def drain(reader: asyncio.StreamReader) -> None:
    while await reader.read(2**16):
        pass


async def again_and_again(loops: int, deed: Callable[[int], Awaitable[object]]) -> None:
    """Each loop passes its own number, and goes on whatever the server answers."""

    async def repeat(number: int) -> None:
        await asyncio.sleep(number / 2000)
        while True:
            with suppress(OSError, EOFError, ValueError, KeyError, StopIteration, RuntimeError):
                await deed(number)
                continue
            await asyncio.sleep(0.2)

    await asyncio.gather(*map(repeat, range(loops)))
