"""Counts what each player and each address adds to the database, and refuses more than its part."""

from collections.abc import Iterable

from django.db import connection

from accounts.fair_use import limits
from accounts.fair_use.callers import current_caller
from games.domain.events import Record
from games.errors import TooFast

# Bytes on SQLite, indexes included. A test holds them to what is measured.
GAME = 3500  # with its first and last events, its result, its best wins and a hint's line
EVENT = 160
COMMAND_ID_BYTE = 3  # a command's id is stored in its event and in an index
SCRIPTED_EVENT = EVENT + COMMAND_ID_BYTE * len("script-10000")
CONTEST = 5000  # with the marks of its seal
CLUB, MEMBERSHIP = 600, 200
ENTRY = 600
TICKET = 450
RUNG = 6500  # with the marks of its seal
PUZZLE = 2500  # with its judgements and its result
HELP = 200
REVIEW, REVIEWED_MOVE = 4500, 90
# PostgreSQL's rows and indexes take this much more room.
SCALE = 1.6 if connection.vendor == "postgresql" else 1


def size_of(records: Iterable[Record]) -> int:
    return sum(EVENT + COMMAND_ID_BYTE * len((each.command_id or "").encode()) for each in records)


def has_room(player_id: int | None) -> bool:
    return all(allowance.has_room(who) for allowance, who in _accounts(player_id))


def require_room(player_id: int | None) -> None:
    for allowance, who in _accounts(player_id):
        if not allowance.has_room(who):
            raise TooFast(allowance.message)


def count_stored(player_id: int | None, size: int) -> None:
    for allowance, who in _accounts(player_id):
        allowance.count(who, round(size * SCALE))


def spend(player_id: int | None, size: int) -> None:
    """Call it before storing `size` bytes for a player. Raises `TooFast` if there is no room."""
    require_room(player_id)
    count_stored(player_id, size)


def _accounts(player_id: int | None) -> list[tuple[limits.Allowance, object]]:
    both = [
        (limits.STORAGE_OF_PLAYER, player_id),
        (limits.STORAGE_OF_ADDRESS, current_caller().address),
    ]
    return [(allowance, who) for allowance, who in both if who]
