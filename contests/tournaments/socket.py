"""`/ws/tournaments/ID`: the standings, sent again whenever they change, and the next deal."""

from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from contests.api import Nickname, Reference
from contests.models import Tournament
from contests.models.tournaments import TournamentStatus
from contests.tournaments.finding import tournament_for
from contests.tournaments.queue import attempt
from contests.tournaments.running_totals import RunningTotals
from contests.tournaments.standings import row_of
from contests.tournaments.table import Attempted, Line, attempts_of, lines_of
from games.domain.commands import CommandId
from games.errors import Forbidden, NotFound
from games.realtime.socket import Ping, as_frame
from games.realtime.topics import Subscriber, TimedTopic
from games.store.threads import reading
from games.store.times import now_ms
from games.wire.reading import read_json
from games.wire.states import full_game_state
from leaderboard.ranking import ROWS_A_PAGE

# Frames go out to a few sockets at a time, and no faster than this, so that moves pass between.
SOCKETS_AT_ONCE = 20
BYTES_A_SECOND = 40_000_000


class AskForCards(Struct, tag="attempt"):
    id: CommandId | None = None
    name: Nickname = ""
    reference: Reference = ""


_decode = msgspec.json.Decoder(Ping | AskForCards).decode


class Shared(NamedTuple):
    """What every viewer is sent. `results` is JSON already, so that it is encoded only once."""

    status: TournamentStatus
    title: str
    closes_at: datetime
    closed_early: bool
    again: str | None
    entrants: int
    results: Raw


class Snapshot(NamedTuple):
    tournament: Tournament
    shared: Shared
    lines: dict[int, Line]
    attempts: dict[int, list[Attempted]]  # of those on the first page


def _snapshot(tournament_id: str, totals: RunningTotals) -> Snapshot:
    if not (tournament := Tournament.objects.filter(pk=tournament_id).first()):
        raise NotFound("tournament")
    lines = lines_of(tournament, totals.of(tournament))
    first = lines[:ROWS_A_PAGE]
    found = attempts_of(tournament, [line.player_id for line in first])
    attempts = {line.player_id: found.get(line.player_id, []) for line in first}
    rows = [row_of(tournament, line, attempts[line.player_id]) for line in first]
    shared = Shared(
        tournament.status,
        tournament.title,
        tournament.closes_at,
        tournament.closed_early,
        tournament.again_id,
        len(lines),
        Raw(msgspec.json.encode(rows)),
    )
    return Snapshot(tournament, shared, {line.player_id: line for line in lines}, attempts)


class TournamentTopic(TimedTopic[str]):
    refresh_seconds = 0.4

    def __init__(self, tournament_id: str) -> None:
        super().__init__(tournament_id)
        self.snapshot: Snapshot | None = None
        self._totals = RunningTotals()

    async def refresh(self) -> None:
        latest, before = await reading.run(_snapshot, self.subject, self._totals), self.snapshot
        if before and latest[1:] == before[1:]:
            return
        # Keeping the old object while it is equal spares a comparison for each socket.
        is_same = before and latest.shared == before.shared
        self.snapshot = latest._replace(shared=before.shared) if before and is_same else latest
        slice_bytes = SOCKETS_AT_ONCE * len(latest.shared.results)
        await self.publish_in_slices(SOCKETS_AT_ONCE, slice_bytes / BYTES_A_SECOND)

    def view_of(self, socket: "TournamentSocket") -> int | None:
        return socket.player_id

    def content(self, view: int | None) -> tuple[Shared, Line | None, list[Attempted] | None]:
        assert self.snapshot
        _, shared, lines, attempts = self.snapshot
        return shared, lines.get(view or 0), attempts.get(view or 0)

    def message(self, content: tuple[Shared, Line | None, list[Attempted] | None]) -> object:
        assert self.snapshot
        shared, line, attempts = content
        you = line and row_of(self.snapshot.tournament, line, attempts, line.player_id)
        return {"type": "standings", **shared._asdict(), "you": you}


class TournamentSocket(Subscriber):
    @property
    def _tournament_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament_id"])

    async def opened(self) -> None:
        await reading.run(tournament_for, self._tournament_id, self.player_id)
        topic = TournamentTopic.open_on(self._tournament_id)
        if not topic:
            topic = TournamentTopic(self._tournament_id)
            await topic.refresh()
        content = topic.content(self.player_id)
        await self.answer(as_frame(topic.message(content)))
        self.subscribe(topic, shown=content)

    async def check_access(self) -> None:
        await super().check_access()
        await reading.run(tournament_for, self._tournament_id, self.player_id)

    async def received(self, data: bytes) -> None:
        if isinstance(asked := read_json(data, _decode), Ping):
            await self.answer(as_frame({"type": "pong", "now_ms": now_ms()}))
            return
        if not self.player_id:
            raise Forbidden("not_authenticated", "Sign in, or become a guest, to enter.")
        opened = await attempt(
            self._tournament_id, self.player_id, asked.name.strip(), asked.reference
        )
        await self.answer(as_frame(full_game_state(opened.game_id, opened.state, yours=True)))
