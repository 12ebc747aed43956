"""Daphne queues without limit for a client that has stopped reading. This drops that client."""

import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

# Hundreds of states: minutes of the fastest real play.
LARGEST_BACKLOG = 256 * 1024
# The kernel's own queue would otherwise grow to megabytes for each such client.
KERNEL_BUFFER = 64 * 1024


class DropsSlowReaders(WebSocketProtocol):
    """A Twisted producer, so its transport says when it is full and when it has drained."""

    _backlog: int | None = None  # bytes queued since the transport filled up

    def serverAccept(self, subprotocol: Any = None) -> None:
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        self.transport.unregisterProducer()  # the HTTP connection that this one began as
        self.transport.registerProducer(self, streaming=True)
        super().serverAccept(subprotocol)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return  # Daphne would raise an error that is no `OSError`, and log its traceback
        if self._backlog is not None:
            self._backlog += len(content)
            if self._backlog > LARGEST_BACKLOG:
                self.transport.abortConnection()
                return
        super().serverSend(content, binary)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        pass
