"""Writes events to the database. No other code does."""

import time
from collections.abc import Sequence
from contextlib import nullcontext

import msgspec
from django.db import connection, transaction
from more_itertools import chunked, flatten, split_before

from games.domain.events import Record
from games.domain.evolve import fold
from games.domain.state import State
from games.models import Game
from games.models.game import new_game_id
from games.store import codec, rows
from games.store.locks import lock_games
from games.store.pieces import piece, rest_after
from games.store.projection import project

COMMANDS_A_PIECE = 200

# A whole batch travels as one JSON parameter. That is one statement for any number of rows,
# where `executemany` would wait for the interpreter lock again after each.
_INTO = f"INSERT INTO games_event ({', '.join(codec.COLUMNS)}) SELECT "
_INSERT = {
    "sqlite": _INTO
    + ", ".join(f"json_extract(value, '$[{index}]')" for index in range(len(codec.COLUMNS)))
    + " FROM json_each(%s)",
    "postgresql": _INTO
    + "r->>0, (r->>1)::int, r->>2, (r->>3)::int, r->>4, (r->>5)::bigint, r->>6"
    + " FROM jsonb_array_elements(%s::jsonb) AS r"
    # Durability is set again here, since a pooler may use a connection that we never set up.
    + ", set_config('synchronous_commit', 'on', true)",
}


class Change(msgspec.Struct, frozen=True):
    """The events of one command, and the state that they lead to."""

    game_id: str
    records: list[Record]
    state: State


def create_game(owner_id: int, records: list[Record], game_id: str = "") -> tuple[Game, State]:
    """Raises `IntegrityError` if `game_id` is given and taken."""
    [made] = _create([(Game(id=game_id or new_game_id(), owner_id=owner_id), records)])
    return made


def create_games(streams: Sequence[tuple[int, list[Record]]]) -> list[tuple[Game, State]]:
    """Stores a game for each owner's id and first events, in one transaction."""
    return _create([(Game(owner_id=owner_id), records) for owner_id, records in streams])


def _create(streams: Sequence[tuple[Game, list[Record]]]) -> list[tuple[Game, State]]:
    changes = [Change(game.id, records, fold(records)) for game, records in streams]
    made = [(game, change.state) for (game, _), change in zip(streams, changes, strict=True)]
    with transaction.atomic():
        rows.insert([game for game, _ in made])
        _insert(changes)
        project(made)
    return made


def create_long_game(owner_id: int, records: list[Record]) -> tuple[Game, State]:
    """Stores a game with many events in several transactions, so that moves commit between them.

    Each transaction ends with the last event of a command.
    """
    commands = split_before(records, lambda record: record.command_id is not None)
    first, *rest = (list(flatten(some)) for some in chunked(commands, COMMANDS_A_PIECE))
    game, state = create_game(owner_id, first)
    try:
        for some in rest:
            state = fold(some, state)
            time.sleep(rest_after(piece(append, [Change(game.id, some, state)])))
    except BaseException:
        game.delete()
        raise
    return game, state


def append(changes: Sequence[Change]) -> None:
    """Stores all of the changes or none.

    Raises `IntegrityError` if another writer has added to one of the games first.
    """
    ended = {change.game_id: change.state for change in changes if change.state.outcome}
    with transaction.atomic() if ended else nullcontext():
        _insert(changes)
        if ended:
            project([(game, ended[game.id]) for game in lock_games(ended)])


def _insert(changes: Sequence[Change]) -> None:
    events = [codec.encode(each.game_id, record) for each in changes for record in each.records]
    with connection.cursor() as cursor:
        cursor.execute(_INSERT[connection.vendor], [msgspec.json.encode(events).decode()])
