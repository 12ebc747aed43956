"""Followers: the derived tables that are written after a game's last commit, not inside it.

That commit only adds the game to a queue, `EndedGame`. Whoever takes games from the queue gives
them to every follower and deletes their rows in one transaction, so a crash neither loses a game
nor repeats one. A stored "last id taken" would not do: on PostgreSQL a lower id can commit later.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, ClassVar

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils.module_loading import import_string

from accounts.models import User
from games.models import EndedGame, Game
from games.store import rows
from games.store.locks import lock_players, lock_queue
from games.store.pieces import piece
from games.store.prepared import prepared
from games.store.threads import write_between_moves

# On SQLite, moves wait while a batch is written.
GAMES_A_BATCH = 20
# A reader takes no more than this many batches, however long the queue is.
BATCHES_A_READ = 3

# These two are plain SQL because every win runs the first, and every reader the second.
_ENQUEUE = (
    f"INSERT INTO {EndedGame._meta.db_table} (game_id) "
    f"SELECT %s FROM {User._meta.db_table} WHERE id = %s AND NOT is_guest"
)
_OLDEST = f"SELECT MIN(id) FROM {EndedGame._meta.db_table}"


class Follower(ABC):
    """Keeps a table that depends on many games. The setting `FOLLOWERS` lists the subclasses."""

    model: ClassVar[type[Model]]

    @abstractmethod
    def take_in(self, game_ids: list[str]) -> None:
        """Adds ended games, in the queue's order. The caller has locked their players."""

    @abstractmethod
    def wrong(self, players: Sequence[User]) -> set[int]:
        """Finds the players whose rows would be wrong even after the queue had been taken in."""

    @abstractmethod
    def mending(self, player_ids: Sequence[int]) -> Iterator[float]:
        """Corrects the players' rows while they play on, in pieces that each lock the players."""

    @abstractmethod
    def audit_totals(self, *, repair: bool) -> list[str]:
        """Checks any sums over all players, and returns a sentence for each that is wrong."""


@cache
def followers() -> list[Follower]:
    return [import_string(path)() for path in settings.FOLLOWERS]


def enqueue(games: Sequence[Game]) -> None:
    """Queues accounts' games. A guest's are left out: signing in regrades the whole account."""
    with connection.cursor() as cursor:
        cursor.executemany(_ENQUEUE, [(game.id, game.owner_id) for game in games])


def follow_some() -> bool:
    """The worker's step: takes one batch, and says whether more games are waiting."""
    started = time.monotonic()
    if has_more := _is_any_waiting() and write_between_moves(_take_batch):
        time.sleep(time.monotonic() - started)  # lets other processes write
    return has_more


def catch_up() -> bool:
    """Takes a few batches before a follower's table is read. False if games are still waiting."""
    if not _is_any_waiting():
        return True
    return any(not write_between_moves(_take_batch) for _ in range(BATCHES_A_READ))


def regrading(player_ids: Sequence[int]) -> Iterator[float]:
    """Corrects the players' rows, in pieces, after a ruling, a ban, help or a change of owner."""
    # A batch that is being written may not have seen the change. This waits for it to commit.
    yield piece(lock_players, player_ids)
    for follower in followers():
        yield from follower.mending(player_ids)


def _is_any_waiting() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_OLDEST)
        return cursor.fetchone()[0] is not None


@transaction.atomic
def _take_batch() -> bool:
    """Gives the oldest games to the followers, and says whether more are waiting."""
    lock_queue()
    waiting = _first_in_queue(count=GAMES_A_BATCH + 1)
    if batch := dict(waiting[:GAMES_A_BATCH]):
        game_ids = list(batch.values())
        if connection.features.has_select_for_update:  # SQLite's one lock covers the players too
            lock_players(owner for (owner,) in _owners_of(game_ids))
        for follower in followers():
            follower.take_in(game_ids)
        rows.delete(EndedGame, batch)
    return len(waiting) > GAMES_A_BATCH


@prepared
def _first_in_queue(*, count: int) -> QuerySet[Any, Any]:
    return EndedGame.objects.order_by("pk").values_list("pk", "game")[:count]


@prepared
def _owners_of(game_ids: list[str]) -> QuerySet[Any, Any]:
    return Game.objects.filter(pk__in=game_ids).values_list("owner")
