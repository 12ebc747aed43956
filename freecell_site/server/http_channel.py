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

# A refused client gets this long to read why. Closing while it still sends would lose the answer.
LINGER_SECONDS = 2
# At most this many bytes are parsed at once, which takes a few milliseconds at worst.
READ_SIZE = 4096


class BoundedRequest(WebRequest):
    """A request that checks its body's size as it arrives. Twisted would store it all first."""

    _received = 0
    _is_refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse forms on the event loop, for nobody: Django reads the body itself.
        super().__init__(*args, parsePOSTFormSubmission=False)
        # Twisted makes a request on reading its first line, but names the path only after the body.
        target = self.channel.latest_line.partition(b" ")[2].partition(b" ")[0]
        self._early_path = unquote(target.partition(b"?")[0].decode("latin-1"))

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
        self.channel.is_answering = True
        if readiness.stopping.is_set():
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)
        if self.transport is None:
            # The connection has become a WebSocket. Clearing this list frees the request at once.
            self.channel.requests.clear()

    def _check(self, length: int) -> None:
        if self._is_refused:
            return
        try:
            check_length(self._early_path, length)
        except TurnedAway as refusal:
            body = msgspec.json.encode(refusal.args[1])
            self._is_refused = True
            self.requestHeaders.removeHeader(b"Expect")
            self.channel.is_ignoring_input = True
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
                b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
            )
            self.channel.drop_after(LINGER_SECONDS)


class BoundedChannel(HTTPChannel):
    """An HTTP connection with fixed deadlines. Twisted's own timeout restarts with every byte."""

    requestFactory: Any = BoundedRequest
    transport: Any
    latest_line = b""
    is_answering = is_ignoring_input = False
    _deadline: asyncio.TimerHandle | None = None

    def __init__(self, caller: Caller) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._caller = caller

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        if self._caller.address:
            # A method of this channel would keep the channel alive as long as a WebSocket lasts.
            under_way = self.requests.__len__
            Meter(self.transport).charge_to(self._caller, costs.CONNECTIONS, READ_SIZE, under_way)

    def dataReceived(self, data: bytes) -> None:
        if self.is_ignoring_input:
            return
        if not self._deadline and not self.is_answering:
            self.drop_after(HEADER_SECONDS)
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        self.latest_line = line
        super().lineReceived(line)  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        # A connection that is closing gets no new deadline, which could cut its answer short.
        self.is_answering = not self.persistent
        super().requestDone(request)  # type: ignore[no-untyped-call]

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
