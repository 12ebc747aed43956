"""Daphne's HTTP, made to refuse large bodies unread, and to drop clients that send too slowly."""

import asyncio
from typing import Any
from urllib.parse import unquote

import msgspec
from daphne.http_protocol import WebRequest
from twisted.web.http import HTTPChannel

from accounts.fair_use import costs
from accounts.fair_use.callers import Caller
from freecell_site.http.bodies import BODY_SECONDS, HEADER_SECONDS, TurnedAway, check_length
from freecell_site.operations import readiness
from freecell_site.server.connection import Meter, meter_of

# Closing on a client that is still sending would destroy the answer before it is read.
LINGER_SECONDS = 2
# The most that is parsed at a go: a few milliseconds' worth at worst.
READ_SIZE = 4096


class BoundedRequest(WebRequest):
    """Twisted writes a whole body to disk before the app hears of the request."""

    _received = 0
    _is_refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse forms on the event loop, for nobody: Django reads the body itself.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.channel.drop_after(BODY_SECONDS)
        self._check(length or 0)
        super().gotLength(0 if self._is_refused else length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._is_refused:
            return
        self.channel.drop_after(None)
        if readiness.stopping.is_set():
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)
        if self.transport is None:
            # It has become a socket. Parted from its channel, this request is freed at once.
            self.channel.requests.clear()

    def _check(self, length: int) -> None:
        if self._is_refused:
            return
        try:
            check_length(unquote(self.channel._path.partition(b"?")[0].decode("latin-1")), length)
        except TurnedAway as refusal:
            body = msgspec.json.encode(refusal.args[1])
            self._is_refused = True
            self.requestHeaders.removeHeader(b"Expect")
            self.channel.dataReceived = lambda data: None
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
                b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
            )
            self.channel.drop_after(LINGER_SECONDS)


class BoundedChannel(HTTPChannel):
    """One connection. Twisted's own timeout begins again with every byte."""

    requestFactory: Any = BoundedRequest
    transport: Any
    _deadline: asyncio.TimerHandle | None = None

    def __init__(self, caller: Caller) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._caller = caller

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        if self._caller.address:
            # Not a method, which would keep this object alive for as long as a socket lasts.
            under_way = self.requests.__len__
            Meter(self.transport).charge_to(self._caller, costs.CONNECTIONS, READ_SIZE, under_way)

    def dataReceived(self, data: bytes) -> None:
        if not self._deadline and not self._handlingRequest:
            self.drop_after(HEADER_SECONDS)
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def drop_after(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        later = asyncio.get_event_loop().call_later
        self._deadline = later(seconds, self.transport.abortConnection) if seconds else None

    def connectionLost(self, reason: Any = None) -> None:
        self.drop_after(None)
        if meter := meter_of(self.transport):
            meter.close()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]
