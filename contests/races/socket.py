"""`/ws/races/ID`: the race, sent again whenever it changes."""

import asyncio
import logging
from collections.abc import Iterable

from django.utils import timezone
from msgspec.structs import replace

from accounts.fair_use import costs
from accounts.fair_use.callers import SERVER, current_share, in_background, serving
from contests.models import Contest
from contests.races.progress import Field, Race, field_of
from games.play.game_cache import game_cache
from games.realtime.socket import Socket, as_frame, thriftiest
from games.store.threads import reading
from games.store.times import now_ms

logger = logging.getLogger(__name__)

# One query a tick covers every race of this process, whichever process changed it.
TICK_SECONDS = 0.2


class RaceSocket(Socket):
    feed: "Feed | None" = None
    sees_boards = False
    shown: Race | None = None

    async def opened(self) -> None:
        game_cache().follow_other_processes()
        race_id = self.scope["url_route"]["kwargs"]["contest_id"]
        field = await field_of(race_id)
        self.sees_boards = await field.admits_to_boards(self.player_id)
        self.shown = field.as_seen_by(self.player_id, boards=self.sees_boards, now=now_ms())
        await self.answer(as_frame(self.shown))
        self.feed = _feeds.get(race_id) or Feed(field)
        self.feed.sockets.add(self)
        self.feed.newcomers.add(self)

    async def received(self, data: bytes) -> None:
        await self.answer(as_frame({"type": "pong", "now_ms": now_ms()}))

    def pinned_size(self) -> int:
        return sum(game.size for game in self.feed.field.games.values()) if self.feed else 0

    def concerns(self) -> set[int | None]:
        racers = self.feed.field.entrants if self.feed else []
        return {self.player_id, *(racer.player_id for racer in racers)}

    async def check_access(self) -> None:
        if self.feed:
            self.feed.is_stale = True  # a racer may have gone private, or been deleted
        await super().check_access()

    def closed(self) -> None:
        if self.feed:
            self.feed.sockets.discard(self)


class Feed:
    """One race, and everyone on this process who has it open."""

    def __init__(self, field: Field) -> None:
        global _ticking
        self.sockets: set[RaceSocket] = set()
        self.newcomers: set[RaceSocket] = set()
        self.field = field
        self.is_stale = True
        self.updating: asyncio.Task[None] | None = None
        _feeds[field.contest.pk] = self
        if not _ticking or _ticking.done():
            _ticking = in_background(_tick())

    def update_soon(self, revision: int) -> None:
        """In a task of its own, so that one caller's many races hold up nobody else's."""
        race = self.field.contest
        # A lobby changes only with its revision, or by closing.
        is_idle = (
            not race.opens_at and revision == race.revision and timezone.now() < race.closes_at
        )
        if not self.updating and (self.is_stale or self.newcomers or not is_idle):
            self.updating = asyncio.create_task(self._update_in_turn(revision))

    async def _update_in_turn(self, revision: int) -> None:
        try:
            if self.sockets:
                share = thriftiest(self.sockets)
                await share.turn(costs.SOCKETS.usual_seconds)
                with serving(SERVER, share):
                    await self._update(revision)
        except Exception as error:
            logger.warning("Cannot follow a race: %r", error)
        finally:
            self.updating = None

    async def _update(self, revision: int) -> None:
        if self.is_stale or revision != self.field.contest.revision:
            await self._read_again()
        for socket in self.newcomers & self.sockets:
            await current_share().turn()
            if not socket.sees_boards:
                socket.sees_boards = await self.field.admits_to_boards(socket.player_id)
            self.newcomers.discard(socket)
        self.newcomers &= self.sockets
        with current_share().charging():
            self._push()

    def close(self) -> None:
        self._stop_listening()
        del _feeds[self.field.contest.pk]

    async def _read_again(self) -> None:
        self.is_stale = False
        try:
            field = await field_of(self.field.contest.pk)
        except Exception:
            self.is_stale = True
            raise
        self._stop_listening()
        self.field = field
        for game in field.games.values():
            game.listeners.add(self._note_change)
        self._note_change(None)
        self.newcomers |= self.sockets  # the start, or their own finish, may let them see more

    def _note_change(self, source: object) -> None:
        self.is_stale |= self.field.has_news()

    def _stop_listening(self) -> None:
        for game in self.field.games.values():
            game.listeners.discard(self._note_change)

    def _push(self) -> None:
        """Spectators all see the same, so it is worked out and serialised once for them."""
        now, views = now_ms(), dict[tuple[int | None, bool], tuple[Race, str]]()
        known = {self.field.contest.host_id, *(each.player_id for each in self.field.entrants)}
        for socket in self.sockets:
            viewer_id = socket.player_id if socket.player_id in known else None
            key = viewer_id, socket.sees_boards and not self.field.is_racing(viewer_id)
            if key not in views:
                race = self.field.as_seen_by(viewer_id, boards=key[1], now=now)
                views[key] = replace(race, now_ms=0), as_frame(race)
            timeless, frame = views[key]
            if socket.shown != timeless:
                socket.push(frame)
            socket.shown = timeless


_feeds: dict[str, Feed] = {}
_ticking: asyncio.Task[None] | None = None


async def _tick() -> None:
    while _feeds:
        await asyncio.sleep(TICK_SECONDS)
        for feed in [feed for feed in _feeds.values() if not (feed.sockets or feed.updating)]:
            feed.close()
        try:
            for race_id, revision in await reading.run(_revisions, list(_feeds)):
                _feeds[race_id].update_soon(revision)
        except Exception as error:
            logger.warning("Cannot follow the races: %r", error)
            await asyncio.sleep(1)


def _revisions(race_ids: Iterable[str]) -> list[tuple[str, int]]:
    return list(Contest.objects.filter(pk__in=race_ids).values_list("pk", "revision"))
