"""A race's progress: its entries from the database, and its boards from the cached games."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict, replace

from contests.models import Contest
from contests.phases import Phase, phase_given
from contests.races.lobby import MOST_RACERS, race_named
from contests.standings.entrants import UNFINISHED, ContestRow, Entrant, entrants, unranked
from contests.standings.placing import ranks_from
from games.errors import Forbidden, NotFound
from games.play.cached_game import CachedGame
from games.play.game_cache import game_cache
from games.play.help_log import note_help
from games.store.threads import reading, slow_writing
from games.store.times import as_ms, now_ms
from games.wire.states import BoardJson

# Boards are shown this late, so that a racer gains little by watching from a second device.
DELAY_MS = 10_000

RematchStatus: TypeAlias = Literal["lobby", "started", "lapsed"]


class Racer(ContestRow):
    """A racer's row. `board` is `delay_ms` old, and null if private or if you are still racing."""

    cards_home: int
    board: BoardJson | None


class Race(Struct, tag="race"):
    """Racers are in the order in which they joined. `now_ms` is the clock of `starts_ms`.

    The rematch can be joined while `rematch_status` is `lobby`. It is `lapsed` if it never started.
    """

    id: str
    status: Phase
    difficulty: str
    starts_ms: int | None
    delay_ms: int
    rematch: str | None
    rematch_status: RematchStatus | None
    racers: list[Racer]
    now_ms: int
    closed_early: bool


@dataclass
class RaceSnapshot:
    """A race and its entries as they were last read, with the racers' games, which stay current."""

    contest: Contest
    rematch: Contest | None
    entrants: list[Entrant]
    games: dict[str | None, CachedGame]

    @cached_property
    def participants(self) -> set[int | None]:
        """The ids of the host and the racers."""
        return {self.contest.host_id, *(each.player_id for each in self.entrants)}

    def is_racing(self, viewer_id: int | None) -> bool:
        own = (each.row for each in self.entrants if each.player_id == viewer_id)
        return any(row.status in UNFINISHED for row in own)

    def has_news(self) -> bool:
        """Whether a game has ended since the entries were read."""
        playing = (each.row.game for each in self.entrants if each.row.status == "playing")
        return any(self.games[pk].state.outcome for pk in playing if pk in self.games)

    def rematch_status(self) -> RematchStatus | None:
        if not self.rematch:
            return None
        if self.rematch.opens_at:
            return "started"
        return "lobby" if timezone.now() < self.rematch.closes_at else "lapsed"

    async def admits_to_boards(self, viewer_id: int | None) -> bool:
        """Whether a viewer may see the boards. That is noted as help, like watching any game."""
        if not self.games or self.is_racing(viewer_id):
            return False
        if viewer_id:
            layout = next(iter(self.games.values())).state.dealt.layout
            try:
                await slow_writing.run(note_help, viewer_id, layout, self.contest.pk)
            except Forbidden:  # they are playing the same deal in another contest
                return False
        return True

    def as_seen_by(self, viewer_id: int | None, *, boards: bool, now: int) -> Race:
        statuses = {each.row.status for each in self.entrants}
        phase = phase_given(
            self.contest, anyone_playing="playing" in statuses, anyone_absent="ready" in statuses
        )
        delay_ms = 0 if phase == "closed" else DELAY_MS
        racers = []
        for entrant in self.entrants:
            row = entrant.as_seen_by(viewer_id, self.contest)
            racer = Racer(**asdict(replace(row, cards_home=0)), board=None)
            if game := self.games.get(entrant.row.game):
                racer.moves, racer.cards_home = game.state.moves, sum(game.state.board.foundations)
                if boards and row.game:
                    racer.board = BoardJson(**game.state.board_at(now - delay_ms).as_json())
            racers.append(racer)
        race = self.contest
        starts_ms = as_ms(race.opens_at) if race.opens_at else None
        return Race(
            race.pk,
            phase,
            race.difficulty,
            starts_ms,
            delay_ms,
            race.rematch_id,
            self.rematch_status(),
            racers,
            now,
            race.closed_early,
        )


async def snapshot_of(race_id: str) -> RaceSnapshot:
    snapshot = RaceSnapshot(*await reading.run(_read, race_id), games={})
    for entrant in snapshot.entrants:
        if game_id := entrant.row.game:
            with suppress(NotFound):  # its player has just been deleted
                snapshot.games[game_id] = await game_cache().current(game_id)
    return snapshot


async def look_at_race(race_id: str, viewer_id: int | None) -> Race:
    snapshot = await snapshot_of(race_id)
    boards = await snapshot.admits_to_boards(viewer_id)
    return snapshot.as_seen_by(viewer_id, boards=boards, now=now_ms())


def _read(race_id: str) -> tuple[Contest, Contest | None, list[Entrant]]:
    race = race_named(race_id)
    joined = unranked(race.entries.filter(stands=True).order_by("pk").values_list("pk", flat=True))
    racers = entrants(race, joined | ranks_from(race, 0, MOST_RACERS))
    # A win that landed between the two reads has no rank yet.
    if any(each.row.status == "won" and not each.row.rank for each in racers):
        racers = entrants(race, joined | ranks_from(race, 0, MOST_RACERS))
    return race, race.rematch, racers
