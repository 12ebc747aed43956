"""A few real streams, copied many times over with other owners and other times."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import connection
from more_itertools import chunked
from msgspec.structs import replace

from benchmarks.filling import bulk
from games.domain.commands import Command, MakeMove
from games.domain.events import Dealt
from games.domain.evolve import fold
from games.domain.script import scripted
from games.domain.state import State
from games.models import Game
from games.store import codec
from games.store.projection import projectors

_COPY = f"""INSERT INTO games_event ({", ".join(codec.COLUMNS)})
    SELECT %s, seq, type, payload_version, payload, %s + at * %s, command_id
    FROM patterns WHERE game_id = %s ORDER BY seq"""


class Pattern(NamedTuple):
    """A stream whose commands come one tick apart, and the state that it leads to."""

    name: str
    state: State


class Copy(NamedTuple):
    pattern: Pattern
    owner_id: int
    started_at: int
    tick_ms: int

    def state(self) -> State:
        """What folding it would give the projectors. `verify` holds it to that."""
        ticks = self.pattern.state.clock
        clock = replace(
            ticks,
            banked_ms=ticks.banked_ms * self.tick_ms,
            last_event_at=self.started_at + ticks.last_event_at * self.tick_ms,
        )
        return replace(self.pattern.state, started_at=self.started_at, clock=clock)


def moves(line: Sequence[str]) -> list[Command]:
    return [MakeMove(id=f"move-{index:07}", move=move) for index, move in enumerate(line)]


class Press:
    def __init__(self) -> None:
        self._patterns = 0
        self._cursor = connection.cursor()
        self._cursor.execute(
            f"CREATE TEMP TABLE patterns AS SELECT {', '.join(codec.COLUMNS)}"
            " FROM games_event LIMIT 0"
        )
        self._cursor.execute("CREATE INDEX in_order ON patterns (game_id, seq)")

    def pattern(self, dealt: Dealt, commands: Iterable[Command]) -> Pattern:
        self._patterns += 1
        name, records = str(self._patterns), scripted(dealt, 0, enumerate(commands, start=1))
        self._cursor.executemany(
            f"INSERT INTO patterns VALUES ({', '.join(['%s'] * len(codec.COLUMNS))})",
            [codec.encode(name, record) for record in records],
        )
        return Pattern(name, fold(records))

    def store(self, copies: Iterable[Copy]) -> list[str]:
        """With their summaries and results. Gives the games' ids."""
        game_ids = []
        for batch in chunked(copies, 1000):
            games = [(Game(owner_id=copy.owner_id), copy) for copy in batch]
            bulk.insert(Game, (vars(game) for game, _ in games))
            self._cursor.executemany(
                _COPY, [(game.id, c.started_at, c.tick_ms, c.pattern.name) for game, c in games]
            )
            for projector in projectors():
                rows = (projector.row(game, copy.state()) for game, copy in games)
                bulk.insert(projector.model, (vars(row) for row in rows if row))
            game_ids += [game.id for game, _ in games]
        return game_ids
