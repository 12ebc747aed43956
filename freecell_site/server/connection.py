"""Holds each of Daphne's connections to its address's share of time and memory.

Daphne parses whatever arrives, and queues whatever is sent, before the app can object.
"""

import socket
from collections.abc import Callable
from typing import Any

from twisted.internet.main import CONNECTION_LOST

from accounts.fair_use import limits
from accounts.fair_use.callers import Caller, Memory
from accounts.fair_use.costs import Cost

# Twisted's objects for one connection take about this much memory.
CONNECTION_BYTES = 4000
# Closing a connection takes the event loop about this long.
CLOSING_SECONDS = 0.0002


def backlog_of(transport: Any) -> int:
    """Returns how many bytes wait to be sent. Twisted has no public way to ask."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class Meter:
    """Charges a connection's reads and memory to its address, and pauses it while that is in debt.

    It replaces the transport's `doRead`, which Twisted calls when data has arrived.
    """

    def __init__(self, transport: Any) -> None:
        self._transport, self._read = transport, transport.doRead
        self._memory: Memory | None = None
        self._is_parked = self._has_turn = False
        self._reads_unhandled, self._counted_for = 0, ""
        transport.doRead, transport.meter = self._read_in_turn, self

    def charge_to(
        self, caller: Caller, cost: Cost, read_size: int, queued: Callable[[], int]
    ) -> None:
        """Starts charging this caller.

        `queued` returns how many bytes were read and still wait for the app, or 1 if they are few.
        """
        self.release()
        self._share, self._memory, self._queued = caller.share(cost), Memory(caller), queued
        self._transport.bufferSize = read_size
        if limits.CONNECTIONS.take(caller.address):
            self._counted_for = caller.address
            self.weigh()
        else:
            self._transport.abortConnection()

    def weigh(self) -> None:
        """Drops the connection if its address has no room for what it holds."""
        unhandled = self._reads_unhandled * self._transport.bufferSize
        size = CONNECTION_BYTES + unhandled + self._queued() + backlog_of(self._transport)
        if self._memory and not self._memory.resize(size):
            self._transport.abortConnection()

    def release(self) -> None:
        if self._memory:
            self._memory.resize(0)
        if self._counted_for:
            limits.CONNECTIONS.give_back(self._counted_for)
        self._memory, self._counted_for, self._queued = None, "", int

    def close(self) -> None:
        """Releases the quotas and detaches from the transport, so that both are freed at once."""
        self.release()
        del self._transport.doRead, self._transport.meter

    def _read_in_turn(self) -> Any:
        if self._share.wait_seconds() and not self._has_turn:
            self._transport.stopReading()
            if not self._is_parked:
                self._is_parked = True
                self._share.on_turn(self._resume)
            return None
        self._has_turn = False
        self._reads_unhandled = self._reads_unhandled + 1 if self._queued() else 0
        with self._share.charging():
            why_lost = self._read() or self._failure()
        self._share.charge(CLOSING_SECONDS * bool(why_lost))
        self.weigh()
        return why_lost

    def _failure(self) -> Exception | None:
        """Checks for a reset connection. uvloop reports one only once, and a read may miss it."""
        has_failed = self._transport.getHandle().getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
        return CONNECTION_LOST if has_failed else None

    def _resume(self) -> None:
        self._is_parked, self._has_turn = False, True
        self._transport.resumeProducing()


def meter_of(transport: Any) -> Meter | None:
    return getattr(transport, "meter", None)
