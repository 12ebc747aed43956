"""The games that this process holds in memory, kept in step with other processes' writes."""

import asyncio
import logging
from weakref import WeakKeyDictionary, WeakValueDictionary

from cachetools import LRUCache
from more_itertools import chunked

from accounts.fair_use.callers import in_background
from games.errors import NotFound, Unavailable
from games.play.cached_game import CachedGame
from games.store.read import games_past
from games.store.relay import UNREACHABLE, Relay
from games.store.threads import reading
from games.store.writer import Writer

logger = logging.getLogger(__name__)

# Memory for games that are used through REST. A game with an open socket is always kept.
RECENT_BYTES = 15_000_000
# The most that a watcher lags behind another process while Redis is down or absent.
SWEEP_SECONDS = 3
GAMES_A_QUERY = 500


class GameCache:
    def __init__(self) -> None:
        self._relay = Relay()
        self._writer = Writer(on_commit=self._relay.announce)
        self._games: WeakValueDictionary[str, CachedGame] = WeakValueDictionary()
        self._recent: LRUCache[str, CachedGame] = LRUCache(RECENT_BYTES, lambda game: game.size)
        self._tasks: list[asyncio.Task[None]] = []

    async def current(self, game_id: str) -> CachedGame:
        """The game as the database has it now. Raises `NotFound`."""
        game = self._games.setdefault(game_id, CachedGame(game_id, self._writer))
        try:
            await game.refresh()
        except NotFound:
            if not game.is_superseded:
                raise
            game = self._games[game_id] = CachedGame(game_id, self._writer)
            await game.refresh()
        return self._keep(game)

    async def cached(self, game_id: str) -> CachedGame:
        """The game from memory, which may be out of date. `submit` copes with that."""
        game = self._recent.get(game_id)
        return self._keep(game) if game and not game.is_superseded else await self.current(game_id)

    def _keep(self, game: CachedGame) -> CachedGame:
        """Marks the game as recently used, and notes its size again, since it may have grown."""
        if game.size <= RECENT_BYTES:
            self._recent[game.id] = game
        return game

    async def cancel_searches(self, game: CachedGame) -> None:
        """Cancels the game's hint searches in every process."""
        game.cancel_searches()
        try:
            await self._relay.cancel_searches(game.id)
        except UNREACHABLE:
            message = "A search in another of the server's processes may still be running."
            raise Unavailable("unavailable", message) from None

    def follow_other_processes(self) -> None:
        """From now on, watched games also change when the command went to another process."""
        if not self._tasks:
            self._tasks = [in_background(self._listen()), in_background(self._sweep())]

    async def _listen(self) -> None:
        async for message in self._relay.announcements():
            if message["type"] == "moved":
                await self._catch_up(message["versions"])
            elif game := self._games.get(message["game"]):
                game.cancel_searches(begun_before=message["at"])

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for game in list(self._recent.values()):
                self._keep(game)  # its socket may have made it grow
            watched = [(game.id, game.version) for game in self._games.values() if game.listeners]
            for some in chunked(watched, GAMES_A_QUERY):
                try:
                    await self._catch_up(await reading.run(games_past, dict(some)))
                except Exception as error:
                    logger.warning("Cannot check for other processes' moves: %s", error)

    async def _catch_up(self, versions: dict[str, int]) -> None:
        behind = [
            game.refresh()
            for game_id, version in versions.items()
            if (game := self._games.get(game_id)) and game.listeners and game.version < version
        ]
        for outcome in await asyncio.gather(*behind, return_exceptions=True):
            if outcome and not isinstance(outcome, NotFound):
                logger.warning("Cannot follow a game: %r", outcome)


_caches: WeakKeyDictionary[asyncio.AbstractEventLoop, GameCache] = WeakKeyDictionary()


def game_cache() -> GameCache:
    """This event loop's cache. A server has one loop, but commands and tests start their own."""
    loop = asyncio.get_running_loop()
    if loop not in _caches:
        _caches[loop] = GameCache()
    return _caches[loop]
