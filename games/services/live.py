"""A game held folded in memory, and the one path that every command takes."""

import asyncio
from collections.abc import Callable

from django.conf import settings
from django.db import IntegrityError

from games.domain.commands import Abandon, AskHint, Command
from games.domain.decide import decide
from games.domain.events import Record
from games.domain.evolve import fold
from games.domain.state import State
from games.models import Game
from games.rules.errors import Refusal
from games.services.errors import Forbidden, NotFound
from games.store.append import Change
from games.store.read import read_records
from games.store.threads import reading
from games.store.times import now_ms
from games.store.writer import Writer

# Hundreds of times a long game, and still a full state of under 1 MiB.
MOST_EVENTS = 100_000


class LiveGame:
    """A cache of one stream. The unique keys of the event table catch it when it is behind."""

    state: State

    def __init__(self, game_id: str, writer: Writer) -> None:
        self.id = game_id
        self.version = self.owner_id = 0
        self.is_private = True
        # Called after each change, with whatever the command's sender passed as `source`.
        # While there are any, the hub also brings in what other processes write.
        self.listeners: set[Callable[[object], None]] = set()
        self._writer = writer
        self._command_ids: set[str | None] = set()
        self._turn = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._turn:
            await self._catch_up()

    async def submit(
        self, player_id: int | None, command: Command | AskHint, source: object = None
    ) -> State:
        """The state once `command` is durable. Raises `Refusal`."""
        async with self._turn:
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

    def check_owner(self, player_id: int | None) -> None:
        if player_id != self.owner_id:
            raise Forbidden("not_your_game", "This is another player's game. You may only watch.")

    def _decide(self, player_id: int | None, command: Command | AskHint) -> list[Record]:
        self.check_owner(player_id)
        if command.id in self._command_ids:
            return []
        if (
            self.version >= MOST_EVENTS
            and not isinstance(command, Abandon)
            and settings.RATE_LIMITS_ON
        ):
            raise Refusal(
                "game_too_long", f"This game has reached {MOST_EVENTS:,} events. Restart it."
            )
        return decide(self.state, command, now_ms())

    async def _commit(self, records: list[Record], source: object) -> None:
        state = fold(records, self.state)
        await self._writer.write(Change(self.id, records, state))
        self._advance(records, state, source)

    async def _catch_up(self) -> bool:
        """Whether there was anything to learn."""
        owner_id, self.is_private, records = await reading.run(self._read_news)
        changed = bool(records) or owner_id != self.owner_id
        self.owner_id = owner_id
        if records:
            self._advance(records, fold(records, self.state if self.version else None), None)
        return changed

    def _read_news(self) -> tuple[int, bool, list[Record]]:
        # The owner is read last, so a game purged meanwhile is missing rather than empty.
        records = read_records(self.id, after=self.version)
        games = Game.objects.filter(pk=self.id)
        for owner_id, is_private in games.values_list("owner_id", "owner__private_games"):
            return owner_id, is_private, records
        raise NotFound

    def _advance(self, records: list[Record], state: State, source: object) -> None:
        self.state, self.version = state, state.version
        self._command_ids.update(record.command_id for record in records)
        for listener in self.listeners:
            listener(source)
