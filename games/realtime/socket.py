"""What every socket shares: the handshake, limits, refusals and the message loop."""

import asyncio
import itertools
from contextlib import suppress
from typing import Any

import msgspec
from channels.consumer import AsyncConsumer
from prometheus_client import Gauge

from accounts.fair_use import costs, limits
from accounts.fair_use.callers import Memory, caller_of, serving
from games.errors import Forbidden, NotFound, TooFast, Unavailable, take, within
from games.realtime import doorkeeper
from games.realtime.handshake import identify, origin_is_allowed
from games.rules.errors import BadInput, Refusal
from games.store.threads import reading
from games.wire.reading import read_json
from games.wire.refusals import REFUSABLE, as_refusal

# A close code is 4000 plus the HTTP status of the same refusal.
CLOSE_CODES: dict[type[Refusal], int] = {
    BadInput: 4400,
    Forbidden: 4403,
    NotFound: 4404,
    TooFast: 4429,
    Unavailable: 4503,
}
# A client that sends this many more frames after being told to slow down is not listening.
FLOOD_FRAMES = 300
# A socket's memory is reckoned as these bytes, plus this many copies of its opening request.
SOCKET_BYTES, HANDSHAKE_COPIES = 22_000, 4
# The event loop's time to open a socket, and to push one frame to it.
OPENING_SECONDS, PUSH_SECONDS = 0.002, 0.00003

_OPEN = Gauge("freecell_sockets", "Open sockets")
_serial_numbers = itertools.count()


def as_frame(message: object) -> str:
    return msgspec.json.encode(message).decode()


class Ping(msgspec.Struct, tag="ping"):
    pass


class Refused(msgspec.Struct, tag="refused"):
    id: str | None
    reason: str
    message: str


def _command_id(data: bytes) -> str | None:
    """The id in a refused frame, if it has a readable one."""
    with suppress(*REFUSABLE):
        match read_json(data):
            case {"id": str(command_id)}:
                return command_id
    return None


class Socket(AsyncConsumer):
    """The base of every socket. Subclasses fill in `opened`, `received` and `closed`.

    Used as it is, it refuses with "not found", which is the answer to an unknown address.
    """

    player_id: int | None = None
    _places: tuple[tuple[limits.Quota, object], ...] = ()

    async def opened(self) -> None:
        raise NotFound("socket")

    async def received(self, data: bytes) -> None:
        raise NotImplementedError

    def closed(self) -> None:
        pass

    def pinned_size(self) -> int:
        """The memory of the games that stay loaded for this socket."""
        return 0

    def concerns(self) -> set[int | None]:
        """The players whose signing out, deletion or privacy may end this socket."""
        return {self.player_id}

    async def check_access(self) -> None:
        if await reading.run(identify, self._credentials) != self.player_id:
            raise Forbidden("signed_out", "You have signed in or out since this socket was opened.")

    async def close_if_denied(self) -> None:
        try:
            with serving(self.caller, self.share):
                await self.share.turn(costs.SOCKETS.usual_seconds)
                await self.check_access()
        except Refusal as refusal:
            await self._deny(refusal)

    async def _deny(self, refusal: Refusal) -> None:
        self._is_denied = True
        self.closed()
        with suppress(OSError):
            await self._close(await self.refuse(refusal, None))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop starts a task and visits Django's sync thread for every frame,
        # which costs more than the move does.
        self.scope, self.base_send = scope, send
        self._serial = next(_serial_numbers)
        self._frames_over_limit = 0
        self._is_denied = False
        self._unpushed: str | None = None
        self._pusher: asyncio.Task[None] | None = None
        self.caller = caller_of(scope)
        self.share, self._memory = self.caller.share(costs.SOCKETS), Memory(self.caller)
        self._own_size = SOCKET_BYTES + HANDSHAKE_COPIES * (
            len(scope.get("query_string", b"") + scope["path"].encode())
            + sum(len(name + value) + 50 for name, value in scope["headers"])
        )
        await receive()
        headers = {
            name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
        }
        if not origin_is_allowed(headers):
            await send({"type": "websocket.close"})
            return
        self._credentials = {name: headers.get(name, "") for name in ("authorization", "cookie")}
        del headers  # or they would hold a kilobyte for as long as the socket lasts
        try:
            _OPEN.inc()
            doorkeeper.watch(self)
            with serving(self.caller, self.share):
                await self._serve(receive)
        except OSError:
            pass  # how ASGI servers say that the client has gone
        finally:
            _OPEN.dec()
            for quota, who in self._places:
                quota.give_back(who)
            self._is_denied = True
            self._memory.resize(0)
            doorkeeper.forget(self)
            self.closed()

    async def _serve(self, receive: Any) -> None:
        await self.base_send({"type": "websocket.accept"})
        try:
            within(limits.SOCKETS, self.caller.address)
            self._take_place(limits.SOCKETS_OF_ADDRESS, self.caller.address)
            self._weigh()
            await self.share.turn(OPENING_SECONDS)
            self.player_id = await reading.run(identify, self._credentials)
            if self.player_id:
                self._take_place(limits.SOCKETS_OF_PLAYER, self.player_id)
            await self.opened()
            if doorkeeper.let_in(self):
                await self.check_access()
            self._weigh()
        except REFUSABLE as error:
            await self._close(await self.refuse(error, None))
            return
        while (event := await receive())["type"] == "websocket.receive":
            await self.share.turn(costs.SOCKETS.usual_seconds)
            if self._is_denied:
                return
            refusal = await self._handle(event.get("text"))
            self._frames_over_limit = (self._frames_over_limit + 1) * isinstance(refusal, TooFast)
            if refusal and (
                isinstance(refusal, NotFound) or self._frames_over_limit > FLOOD_FRAMES
            ):
                await self._close(refusal)
                return

    def _take_place(self, quota: limits.Quota, who: object) -> None:
        take(quota, who)
        self._places += ((quota, who),)

    def _weigh(self) -> None:
        """Counts the socket's memory against its address's quota, and refuses if that is full."""
        if not self._memory.resize(self._own_size + self.pinned_size()):
            raise TooFast(limits.MEMORY.message)

    async def _handle(self, text: str | None) -> Refusal | None:
        data = (text or "").encode()
        try:
            within(limits.FRAMES, self._serial)
            self._weigh()
            if text is None:
                raise BadInput("bad_json", "Send JSON in text frames, not binary ones.")
            await self.received(data)
        except REFUSABLE as error:
            return await self.refuse(error, _command_id(data))
        return None

    async def refuse(self, error: Exception, command_id: str | None) -> Refusal:
        refusal = as_refusal(error)
        await self.answer(as_frame(Refused(command_id, refusal.reason, refusal.message)))
        return refusal

    async def _close(self, refusal: Refusal) -> None:
        await self.base_send({"type": "websocket.close", "code": CLOSE_CODES[type(refusal)]})

    async def answer(self, frame: str) -> None:
        await self.base_send({"type": "websocket.send", "text": frame})

    def push(self, frame: str) -> None:
        """Sends a frame without making the caller wait. A slow reader skips to the newest frame."""
        self._unpushed = frame
        self._pusher = self._pusher or asyncio.create_task(self._push())

    async def _push(self) -> None:
        with suppress(OSError):
            while self._unpushed:
                await self.share.turn(PUSH_SECONDS)
                frame, self._unpushed = self._unpushed, None
                if self._is_denied or not frame:
                    break
                try:
                    self._weigh()
                except TooFast as refusal:
                    await self._deny(refusal)
                    break
                await self.answer(frame)
            self._pusher = None
