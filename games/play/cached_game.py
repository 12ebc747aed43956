"""A game held in memory, and the one path that every command takes."""

import asyncio
import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.db import IntegrityError
from django.db.models import QuerySet
from msgspec.structs import replace

from accounts.fair_use import costs
from accounts.fair_use.callers import current_caller, current_share, serving
from games import hooks, storage
from games.domain.commands import Abandon, AskHint, Command, Expire
from games.domain.decide import decide
from games.domain.events import Abandoned, Hinted, Record
from games.domain.evolve import fold
from games.domain.state import MOST_EVENTS, State
from games.errors import Forbidden, NotFound
from games.models import Game
from games.play.backlog import Backlog
from games.rules.errors import Refusal
from games.store.append import Change
from games.store.prepared import prepared
from games.store.read import read_records
from games.store.threads import reading
from games.store.times import as_ms, now_ms
from games.store.writer import Writer

# So many events are read and folded at once, which takes a millisecond or two.
EVENTS_A_READ = 200
# Bytes of memory: for a game, for each event besides its command's id, and for a hinted position.
GAME_BYTES, EVENT_BYTES, HINT_BYTES = 4000, 180, 700
# Processor time to write an event, and to end a game. These are estimates: commits are shared.
EVENT_SECONDS, ENDING_SECONDS = 0.00005, 0.003


class _News(NamedTuple):
    records: list[Record]
    owner_id: int
    is_private: bool
    is_withheld: bool
    is_demoted: bool


class CachedGame:
    """One game's state, folded from its events.

    If another process has added events since, the event table's unique keys refuse our write.
    """

    state: State

    def __init__(self, game_id: str, writer: Writer) -> None:
        self.id = game_id
        self.version = self.owner_id = 0
        self.is_private = True
        self.size = GAME_BYTES  # about how much memory it holds
        # A device chooses its games' ids, so a new game may have taken the id of a deleted one.
        self.is_superseded = False
        self._has_more = False
        self._reads = self._latest_read = 0  # reads begun, and the last that succeeded
        # Called after each change, with whatever the command's sender passed as `source`.
        # While there are any, the cache also brings in what other processes write.
        self.listeners: set[Callable[[object], None]] = set()
        self.searches: list[Any] = []  # the hints that this process is searching for
        self._writer = writer
        self.command_ids: set[str | None] = set()
        self._changing, self._reading = asyncio.Lock(), asyncio.Lock()

    async def refresh(self) -> None:
        """Reads any new events. A long game is read in parts, charged to the caller's address."""
        await self._read_some()
        if not self._has_more:
            return
        caller = current_caller()
        with serving(caller, share := caller.share(costs.LONG_GAMES)):
            async with caller.place(costs.LONG_GAMES):
                while self._has_more:
                    await share.turn()
                    await self._read_some()

    async def _read_some(self) -> None:
        """Reads some new events, holding up no move. Callers who arrive together share a read."""
        reads_before = self._reads
        async with self._reading:
            if self._latest_read <= reads_before:
                self._reads += 1
                news = await reading.run(self._read_news)
                async with self._changing:
                    self._learn(news)
                self._latest_read = self._reads

    async def submit(
        self, player_id: int | None, command: Command | AskHint | Expire, source: object = None
    ) -> State:
        """Carries out a command, and gives the state once it is saved. Raises `Refusal`."""
        async with self._changing:
            if self.state.is_rated_try:
                await self._catch_up()  # a commit would not show that it has been demoted
            # Only a commit proves that the cache was current. Any other outcome is trusted once
            # the database has been asked, since another process may have moved the game on.
            while True:
                try:
                    if records := self._decide(player_id, command):
                        await self._commit(records, source)
                        return self.state
                except (Refusal, IntegrityError):
                    if not await self._catch_up():
                        raise
                else:
                    if not await self._catch_up():
                        return self.state

    async def submit_some(self, player_id: int, backlog: Backlog) -> bool:
        """Carries out a few of an upload's commands in one commit, and says whether more wait."""
        async with self._changing:
            if player_id != self.owner_id:
                raise NotFound
            try:
                with current_share().charging():
                    records = backlog.next_piece(self.state, self.command_ids, _decide_in_limit)
                if records:
                    await self._commit(records, None)
            except (Refusal, IntegrityError):
                if not await self._catch_up():
                    raise
                backlog.start_again()
                return True
            return bool(backlog)

    def cancel_searches(self, begun_before: float = math.inf) -> None:
        for search in self.searches:
            if search.begun_at < begun_before:
                search.cancel()

    def check_owner(self, player_id: int | None) -> None:
        if player_id != self.owner_id:
            raise Forbidden("not_your_game", "This is another player's game. You may only watch.")

    def _decide(self, player_id: int | None, command: Command | AskHint | Expire) -> list[Record]:
        self.check_owner(player_id)
        if command.id in self.command_ids:
            return []
        return _decide_in_limit(self.state, command, now_ms())

    async def _commit(self, records: list[Record], source: object) -> None:
        # Giving up is never refused for lack of storage: its bytes were counted with the deal.
        if settings.RATE_LIMITS_ON and not isinstance(records[0].event, Abandoned):
            storage.spend(self.owner_id, storage.size_of(records))
        state = fold(records, self.state)
        current_share().charge(EVENT_SECONDS * len(records) + ENDING_SECONDS * bool(state.outcome))
        await self._writer.write(Change(self.id, records, state))
        self._advance(records, state, source)

    async def _catch_up(self) -> bool:
        return self._learn(await reading.run(self._read_news))

    def _learn(self, news: _News) -> bool:
        """Takes in what was read, and says whether any of it was new."""
        records = [record for record in news.records if record.seq > self.version]
        changed = bool(records) or news.owner_id != self.owner_id
        self.owner_id, self.is_private = news.owner_id, news.is_private
        self._has_more = len(news.records) == EVENTS_A_READ
        if records:
            with current_share().charging():
                self._advance(records, fold(records, self.state if self.version else None), None)
        if self.state.is_withheld and not news.is_withheld:
            self.state = replace(self.state, is_withheld=False)
        if news.is_demoted:
            self.state = replace(self.state, is_demoted=True)
        return changed

    def _read_news(self) -> _News:
        # The owner is read last, so a game purged meanwhile is missing rather than empty.
        version = self.version
        records = read_records(self.id, after=version, limit=EVENTS_A_READ)
        for owner_id, is_private, uploaded_at in _ownership(self.id):
            state = self.state if version else fold(records[:1])
            if version and uploaded_at and as_ms(uploaded_at) != state.dealt.uploaded_at:
                self.is_superseded = True
                break
            terms = state.dealt.policy.contest if state.is_withheld else None
            is_withheld = bool(terms and hooks.secrecy().withholds(terms.id))
            is_demoted = state.is_rated_try and hooks.skills().is_demoted(self.id)
            return _News(records, owner_id, is_private, is_withheld, is_demoted)
        raise NotFound

    def _advance(self, records: list[Record], state: State, source: object) -> None:
        self.state, self.version = state, state.version
        self.command_ids.update(record.command_id for record in records)
        self.size += sum(map(_memory_for, records))
        for listener in self.listeners:
            listener(source)


@prepared
def _ownership(game_id: str) -> QuerySet[Any, Any]:
    games = Game.objects.filter(pk=game_id)
    return games.values_list("owner_id", "owner__private_games", "summary__uploaded_at")


def _decide_in_limit(state: State, command: Command | AskHint | Expire, now: int) -> list[Record]:
    is_too_long = state.version >= MOST_EVENTS and settings.RATE_LIMITS_ON
    if is_too_long and not isinstance(command, Abandon | Expire):
        raise Refusal("game_too_long", f"This game has reached {MOST_EVENTS:,} events. Restart it.")
    return decide(state, command, now)


def _memory_for(record: Record) -> int:
    kept = HINT_BYTES if type(record.event) is Hinted else EVENT_BYTES
    return kept + sys.getsizeof(record.command_id)
