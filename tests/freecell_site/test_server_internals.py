"""The undocumented parts of Twisted, Daphne and Autobahn that `freecell_site.server` relies on.

If one of these fails after an upgrade, mend that package before raising the cap in pyproject.toml.
"""

import asyncio
import socket
from contextlib import ExitStack

import pytest
from daphne.http_protocol import HTTPFactory
from daphne.server import Server
from daphne.ws_protocol import WebSocketFactory
from more_itertools import sliced
from twisted.internet import tcp
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.error import ConnectionDone
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.testing import AccumulatingProtocol
from twisted.python.failure import Failure
from websockets.frames import Frame, Opcode

from accounts.fair_use.callers import SERVER
from freecell_site.server.connection import backlog_of
from freecell_site.server.game_server import GameServer
from freecell_site.server.http_channel import BoundedChannel
from freecell_site.server.websocket import FRAME_BYTES, DirectSocket

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
)
HI = b"\x81\x82\0\0\0\0hi"  # a client's text frame


class Listener(Factory):
    """A real Twisted port on an event loop of its own, which runs only inside `run_until`."""

    def __init__(self, stack):
        self.stack, self.accepted, self.protocol = stack, [], AccumulatingProtocol
        self.protocolConnectionMade = None
        self.loop = stack.enter_context(asyncio.Runner(loop_factory=asyncio.new_event_loop))
        self.port = tcp.Port(0, self, interface="127.0.0.1")
        self.port.reactor = AsyncioSelectorReactor(self.loop.get_loop())
        self.port.startListening()
        stack.callback(self.port.socket.close)

    def buildProtocol(self, address):
        self.accepted.append(self.protocol())
        return self.accepted[-1]

    def connect(self):
        address = self.port.socket.getsockname()
        return self.stack.enter_context(socket.create_connection(address, timeout=30))

    def connection(self):
        client = self.connect()
        self.run_until(lambda: self.accepted)
        self.stack.callback(self.accepted[0].transport.getHandle().close)
        return client, self.accepted[0]

    def run_until(self, condition):
        async def wait():
            async with asyncio.timeout(30):
                while not condition():  # noqa: ASYNC110
                    await asyncio.sleep(0)

        self.loop.run(wait())


@pytest.fixture
def listener():
    with ExitStack() as stack:
        yield Listener(stack)


def test_the_backlog_is_what_was_written_and_not_yet_sent(listener):
    client, protocol = listener.connection()
    transport = protocol.transport
    transport.SEND_LIMIT = 10
    transport.write(b"x" * 25)
    assert backlog_of(transport) == 25
    transport.doWrite()
    transport.write(b"x" * 3)
    assert (len(client.recv(100)), backlog_of(transport)) == (10, 18)


def test_a_transports_reads_can_be_replaced_and_made_smaller(listener):
    client, protocol = listener.connection()
    transport, read, sizes = protocol.transport, protocol.transport.doRead, []
    transport.bufferSize = 4
    transport.doRead = lambda: read() or sizes.append(len(protocol.data))
    client.sendall(b"x" * 10)
    listener.run_until(lambda: len(protocol.data) == 10)
    assert sizes == [4, 8, 10]


def test_a_port_accepts_only_as_many_at_once_as_it_is_told(listener):
    listener.protocol, listener.port.numberAccepts = Protocol, 2
    for _ in range(3):
        listener.connect()
    listener.port.doRead()
    assert len(listener.accepted) == 2
    for each in listener.accepted:
        each.transport.getHandle().close()


def test_the_daphne_methods_that_are_overridden_still_exist():
    for ours in GameServer, DirectSocket:
        assert all(hasattr(ours.__base__, name) for name in vars(ours) if name[0] != "_")


def connect_to_daphne(listener, app):
    server = Server(app, endpoints=["unused"])
    server.connections, server.ws_factory = {}, WebSocketFactory(server)
    server.ws_factory.protocol = DirectSocket
    server.ws_factory.setProtocolOptions(openHandshakeTimeout=0)
    channel = BoundedChannel(SERVER)
    channel.factory = HTTPFactory(server)
    listener.protocol = lambda: channel
    return listener.connection()


def test_headers_have_a_deadline_between_requests_but_not_during_an_answer(listener):
    may_answer = asyncio.Event()

    async def app(scope, receive, send):
        await may_answer.wait()
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    client, channel = connect_to_daphne(listener, app)
    client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    listener.run_until(lambda: channel.is_answering)
    channel.dataReceived(b"GET /next")
    assert not channel._deadline
    may_answer.set()
    listener.run_until(lambda: not channel.requests)
    assert channel._deadline


@pytest.fixture
def websocket(listener):
    """An open socket under Daphne, whose app accepts it and then reads nothing."""

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await asyncio.Event().wait()

    client, channel = connect_to_daphne(listener, app)
    transport = channel.transport
    client.sendall(HANDSHAKE)
    listener.run_until(lambda: getattr(transport.protocol, "state", 0) == DirectSocket.STATE_OPEN)
    listener.run_until(lambda: not backlog_of(transport))
    assert client.recv(1000).startswith(b"HTTP/1.1 101")
    assert channel.requests == []
    return client, transport.protocol


def test_a_frame_is_sent_without_a_round_of_the_event_loop(websocket):
    client, protocol = websocket
    protocol.handle_reply({"type": "websocket.send", "text": "hi"})
    assert client.recv(100) == b"\x81\x02hi"


def test_partial_and_waiting_frames_are_seen_and_a_muted_socket_queues_none(websocket):
    _, protocol = websocket
    queued = [protocol._queued()]
    for piece in HI[:1], HI[1:-1], HI[-1:]:
        protocol.dataReceived(piece)
        queued.append(protocol._queued())
    assert queued == [0, 1, 1, FRAME_BYTES]
    protocol.muted = True
    protocol.dataReceived(HI)
    assert protocol._queued() == FRAME_BYTES


def masked(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("piece_size", [1, 7, 131, 1000])
def test_frames_mean_the_same_however_they_arrive(websocket, piece_size):
    _, protocol = websocket
    texts = ["a", "four", "x" * 125, "y" * 126, "Jürgen"]
    frames = [masked(text.encode()) for text in texts]
    frames += [masked(b"in ", fin=False), masked(b"", Opcode.PONG), masked(b"parts", Opcode.CONT)]
    # The payload of this one looks like a whole frame, and arrives by itself.
    nested = b"\x82\x88\0\0\0\0", HI
    for frame in *frames, *nested:
        for piece in sliced(frame, piece_size):
            protocol.dataReceived(piece)
    queue = protocol.application_queue
    got = [queue.get_nowait() for _ in range(queue.qsize())]
    assert [each.get("text") or each["bytes"] for each in got] == [*texts, "in parts", HI]


@pytest.mark.parametrize("frame", [b"\x81\x81\0\0\0\0\xff", b"\x81\x06abcdef", b"\xc1" + HI[1:]])
def test_a_frame_against_the_protocol_reaches_no_app(websocket, frame):
    _, protocol = websocket
    protocol.dataReceived(frame)
    assert protocol.state != protocol.STATE_OPEN
    assert protocol.application_queue.empty()


def test_daphne_lists_each_connections_app_and_its_end(websocket):
    _, protocol = websocket
    details = protocol.server.connections[protocol]
    assert not details["application_instance"].done()
    assert "disconnected" not in details
    protocol.connectionLost(Failure(ConnectionDone()))
    assert "disconnected" in details
