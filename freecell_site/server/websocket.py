"""Daphne's WebSocket, made to send sooner, and to drop a client that has stopped reading."""

import socket
from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from accounts.fair_use import costs
from accounts.fair_use.callers import current_caller
from freecell_site.server.connection import Meter, backlog_of, meter_of

# A client with this many unread bytes is dropped: that is minutes of the fastest real play.
# Daphne itself would queue without limit.
LARGEST_BACKLOG = 256 * 1024
# This caps the kernel's send buffer, which would grow to megabytes for each such client.
KERNEL_BUFFER = 64 * 1024
# At most this many bytes are parsed at once: up to 40 frames, or three moves.
READ_SIZE = 256
# A frame takes about this much memory while it waits for the app.
FRAME_BYTES = 300
# From RFC 6455: a frame's first byte, a flag of its second, and the most that the second can count.
WHOLE_TEXT, MASKED, SHORT_FRAME = 0x81, 0x80, 125


@lru_cache(1)
def _framed(factory: Any, content: str | bytes) -> bytes:
    """Wraps a message in a frame. The last is cached, since a game's watchers all get the same."""
    payload = content.encode() if isinstance(content, str) else content
    return bytes(factory.prepareMessage(payload, isinstance(content, bytes)).payloadHybi)


def _plain_text(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one short, whole, masked frame of ASCII text."""
    size = len(data) - 6  # two bytes of header, and four of mask
    if not (0 < size <= SHORT_FRAME and data[0] == WHOLE_TEXT and data[1] == MASKED | size):
        return None
    mask = (data[2:6] * (size // 4 + 1))[:size]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return text if text.isascii() else None


class DirectSocket(WebSocketProtocol):
    def serverAccept(self, subprotocol: Any = None) -> None:
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        self.transport.unregisterProducer()  # the HTTP connection that this one began as
        # The address of a client behind a proxy is known only from here on.
        if (caller := current_caller()).address:
            meter = meter_of(self.transport) or Meter(self.transport)
            meter.charge_to(caller, costs.SOCKETS, READ_SIZE, self._queued)
        super().serverAccept(subprotocol)

    def dataReceived(self, data: bytes) -> None:
        """Takes a short cut for a frame such as a move, and leaves everything else to Autobahn.

        Autobahn gives up the interpreter lock five times a frame, and must wait to get it back.
        """
        is_between_frames = self.state == self.STATE_OPEN and not self._is_in_a_frame()
        if is_between_frames and not self.autoPingTimeoutCall and (text := _plain_text(data)):
            self.onMessage(text, False)
        else:
            self._dataReceived(data)  # `dataReceived` adds only a costly debug line

    def _is_in_a_frame(self) -> bool:
        return bool(self.data or self.current_frame or self.inside_message)

    def _queued(self) -> int:
        is_partial = self.state == self.STATE_OPEN and self._is_in_a_frame()
        return int(FRAME_BYTES * self.application_queue.qsize() + is_partial)

    def connectionLost(self, reason: Any) -> None:
        if meter := meter_of(self.transport):
            meter.close()
        super().connectionLost(reason)
        # Autobahn's future now holds this socket, which would stay until the next full collection.
        self.is_closed.addBoth(lambda _: None)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        transport = self.transport
        if self.state != self.STATE_OPEN or not transport.connected:
            return  # the client has said goodbye without waiting for its answers
        frame = _framed(self.factory, content)
        backlog = backlog_of(transport)
        if backlog > LARGEST_BACKLOG:
            transport.abortConnection()
        elif backlog:
            transport.write(frame)
            if meter := meter_of(transport):
                meter.weigh()
        else:
            # `write` alone would wait a round of the event loop to send, which doubles the cost.
            sent = transport.writeSomeData(frame)
            if isinstance(sent, int):
                transport.write(frame[sent:])
            else:
                transport.abortConnection()
