"""Daphne, made to accept and answer at a fair pace, and to finish its work before it stops.

Importing this makes Daphne's event loop.
"""

import asyncio
import logging
import os
import threading
import time
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from accounts.fair_use import costs
from accounts.fair_use.callers import SERVER, caller_at
from freecell_site.http.proxies import is_among
from freecell_site.operations import readiness
from freecell_site.server.connection import backlog_of, meter_of
from freecell_site.server.http_channel import BoundedChannel
from freecell_site.server.websocket import DirectSocket
from games.errors import Unavailable
from games.realtime.socket import CLOSE_CODES

logger = logging.getLogger(__name__)

# A client has this long to confirm a close. Autobahn's default of one second is at times rounded
# down to nothing, and the client then loses the refusal that explains the close.
CLOSING_SECONDS = 5
# A stop goes on serving for this long, so that a proxy's health check hears of it first.
NOTICE_SECONDS = 2
# A stop waits this long for open work, which is longer than the deepest hint takes.
DRAIN_SECONDS = 17
# After this long the process ends, even if a thread is stuck on the database or a mail server.
EXIT_SECONDS = 19
POLL_SECONDS = 0.05
# This many connections are accepted in a round of the event loop. Twisted would take a whole flood.
ACCEPTS_A_ROUND = 4
# An address whose connections have run up this much debt gets no new ones.
LONGEST_DEBT_SECONDS = 10
# An answer pauses while this many bytes are unread, and is dropped after a pause of this long.
LARGEST_BACKLOG, LONGEST_STALL_SECONDS = 64 * 1024, 20


class GameServer(Server):
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port, accept = port, port.doRead
        self.ws_factory.protocol = DirectSocket
        self.ws_factory.closeHandshakeTimeout = CLOSING_SECONDS
        self.http_factory.buildProtocol = self._new_channel

        def accept_some() -> Any:
            port.numberAccepts = ACCEPTS_A_ROUND
            return accept()

        port.doRead = accept_some

    def _new_channel(self, peer: Any) -> BoundedChannel | None:
        # A proxy's connections carry everyone's requests.
        caller = SERVER if is_among(peer.host, settings.TRUSTED_PROXIES) else caller_at(peer.host)
        share = caller.share(costs.CONNECTIONS)
        if share.wait_seconds() > LONGEST_DEBT_SECONDS:
            return None
        share.charge(costs.CONNECTIONS.usual_seconds)
        channel = BoundedChannel(caller)
        channel.factory, channel.timeOut = self.http_factory, self.http_factory.timeOut
        return channel

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        if message["type"] == "http.response.body" and (transport := protocol.transport):
            await _room_to_write(transport)
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        """Finishes the open work. Daphne calls this on SIGTERM and Ctrl+C, and waits for it."""
        last_resort = threading.Timer(EXIT_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        readiness.stopping.set()
        deadline = time.monotonic() + DRAIN_SECONDS
        if settings.TRUSTED_PROXIES:
            await asyncio.sleep(NOTICE_SECONDS)
        self._port.stopListening()
        while busy := sum(_wind_down(*each) for each in list(self.connections.items())):
            if time.monotonic() > deadline:
                logger.warning("Stopping with %d connections unfinished.", busy)
                break
            await asyncio.sleep(POLL_SECONDS)
        await asyncio.sleep(POLL_SECONDS)  # for the last answers to leave Twisted's buffers


async def _room_to_write(transport: Any) -> None:
    """Waits for the client to read. Daphne alone would queue a whole download in memory."""
    give_up_at, pause = time.monotonic() + LONGEST_STALL_SECONDS, 0.001
    while transport.connected and backlog_of(transport) > LARGEST_BACKLOG:
        if meter := meter_of(transport):
            meter.weigh()
        if time.monotonic() > give_up_at:
            transport.abortConnection()
        await asyncio.sleep(pause := min(2 * pause, 0.5))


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
        # The disconnect queues behind the frames that have arrived, so each is still answered.
        protocol.application_queue.put_nowait({"type": "websocket.disconnect", "code": code})
        protocol.muted = True
    return True
