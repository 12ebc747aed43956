"""`/ws/games/ID`: the owner plays, and everyone else watches."""

import asyncio

import msgspec

from accounts.fair_use import limits
from games.domain.commands import AskHint, Command
from games.errors import within
from games.help import hints
from games.play.cached_game import CachedGame
from games.play.game_cache import game_cache
from games.play.visibility import admit
from games.realtime.hinting import report
from games.realtime.socket import Ping, as_frame
from games.realtime.topics import Subscriber, Topic
from games.wire.reading import read_json
from games.wire.states import full_game_state, game_state


class Sync(msgspec.Struct, tag="sync"):
    pass


class CancelHint(msgspec.Struct, tag="cancel_hint"):
    pass


# The event loop's time to send a whole game, for each event in it.
FULL_STATE_SECONDS_AN_EVENT = 0.000001

# The decoder is built once, because building it costs more than decoding a frame.
_decode = msgspec.json.Decoder(Command | AskHint | CancelHint | Ping | Sync).decode


class GameTopic(Topic[CachedGame]):
    """One game. Its version stands for its content, so no frame is kept for an idle socket."""

    __slots__ = ()

    def opened(self) -> None:
        self.subject.listeners.add(self.publish)

    def closed(self) -> None:
        self.subject.listeners.discard(self.publish)

    def content(self, view: None) -> int:
        return self.subject.version

    def message(self, content: int) -> object:
        return game_state(self.subject.id, self.subject.state)


class GameSocket(Subscriber):
    game: CachedGame | None = None
    _search: hints.Search | None = None
    _hinting: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        game_cache().follow_other_processes()
        game = await game_cache().current(self.scope["url_route"]["kwargs"]["game_id"])
        await admit(game, self.player_id)
        await self._turn_for_full_state(game)
        self.game = game
        self.subscribe(GameTopic(game), shown=game.version)
        await self._send_full_state(game)

    def pinned_size(self) -> int:
        return self.game.size if self.game else 0

    def concerns(self) -> set[int | None]:
        return {self.player_id, self.game.owner_id if self.game else None}

    async def check_access(self) -> None:
        await super().check_access()
        if self.game:
            await self.game.refresh()
            await admit(self.game, self.player_id)

    async def received(self, data: bytes) -> None:
        assert self.game
        match read_json(data, _decode):
            case Ping():
                await self.answer(as_frame({"type": "pong", "version": self.game.version}))
            case Sync():
                await self.game.refresh()
                await self._turn_for_full_state(self.game)
                await self._send_full_state(self.game)
            case CancelHint():
                self._cancel_hint()
                await self.answer(as_frame({"type": "hint_cancelled"}))
            case AskHint() as request:
                search = await hints.ask(self.game, self.player_id, request, source=self)
                self._cancel_hint()
                self._search = search
                await self.answer(as_frame(game_state(self.game.id, search.state)))
                self._hinting = asyncio.create_task(report(self, search))
            case command:
                within(limits.COMMANDS, self.player_id)
                with self.share.ahead_of_queues():
                    state = await self.game.submit(self.player_id, command, source=self)
                await self.answer(as_frame(game_state(self.game.id, state)))

    def _cancel_hint(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        if self._search:
            self._search.cancel()
        self._hinting = self._search = None

    def closed(self) -> None:
        self._cancel_hint()
        super().closed()

    async def _turn_for_full_state(self, game: CachedGame) -> None:
        await self.share.turn(FULL_STATE_SECONDS_AN_EVENT * game.version)

    async def _send_full_state(self, game: CachedGame) -> None:
        yours = game.owner_id == self.player_id
        await self.answer(as_frame(full_game_state(game.id, game.state, yours=yours)))
