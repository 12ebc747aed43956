"""Daphne, made to refuse large bodies unread and to finish its work before it stops.

Importing this makes Daphne's event loop.
"""

import asyncio
import logging
import time
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from freecell_site import readiness
from freecell_site.bodies import refusal_of
from freecell_site.daphne_socket import DirectSocket
from games.realtime.socket import CLOSE_CODES
from games.services.errors import Unavailable

logger = logging.getLogger(__name__)

# Closing on a client that is still sending would destroy the answer before it is read.
LINGER_SECONDS = 2
# Autobahn's one second is rounded down, at times to nothing. Its reset then destroys the refusal
# that explains the close.
CLOSING_SECONDS = 5
# Longer than the deepest hint.
DRAIN_SECONDS = 20
POLL_SECONDS = 0.05


class BoundedRequest(WebRequest):
    """Twisted writes a whole body to disk before the app hears of the request."""

    _received = 0
    _is_refused = False

    def __init__(self, *args: Any) -> None:
        # Twisted would parse forms on the event loop, for nobody: Django reads the body itself.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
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
        if readiness.stopping.is_set():
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)

    def _check(self, length: int) -> None:
        if self._is_refused:
            return
        path = unquote(self.channel._path.partition(b"?")[0].decode("latin-1"))
        if refusal := refusal_of(path, length):
            self._is_refused = True
            self.requestHeaders.removeHeader(b"Expect")
            self.channel.dataReceived = lambda data: None
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
                b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(refusal), refusal)
            )
            asyncio.get_event_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)


class GameServer(Server):
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port
        self.ws_factory.protocol = DirectSocket
        self.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne's hook for SIGTERM and Ctrl+C. The loop runs on until the result is done."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        readiness.stopping.set()
        self._port.stopListening()
        deadline = time.monotonic() + DRAIN_SECONDS
        while busy := sum(_wind_down(*each) for each in list(self.connections.items())):
            if time.monotonic() > deadline:
                logger.warning("Stopping with %d connections unfinished.", busy)
                break
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.sleep(POLL_SECONDS)  # for the last answers to leave Twisted's buffers


def _wind_down(protocol: Any, details: dict[str, Any]) -> bool:
    """Takes a connection a step towards its end, and says whether it is still to be waited for."""
    app = details.get("application_instance")
    is_working = bool(app and not app.done())
    if not isinstance(protocol, WebSocketProtocol) or "disconnected" in details:
        return is_working
    code = CLOSE_CODES[Unavailable]
    if not is_working:
        if protocol.state == protocol.STATE_OPEN:
            protocol.serverClose(code)
    elif not protocol.muted:
        # Behind the frames that have arrived, so each of those is still answered.
        protocol.application_queue.put_nowait({"type": "websocket.disconnect", "code": code})
        protocol.muted = True
    return True
