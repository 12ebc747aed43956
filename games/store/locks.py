"""The locks that writers of derived rows take. Each lasts until its transaction ends.

To avoid deadlocks, games or the queue are locked before players. On SQLite these lock nothing,
because a transaction there already excludes every other writer.
"""

from collections.abc import Iterable
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet

from accounts.models import User
from games.models import EndedGame, Game
from games.store.prepared import prepared


def lock_games(game_ids: Iterable[str]) -> list[Game]:
    """Locks games before their derived rows are written. Only a game's last move waits for it."""
    return [Game.from_db(DEFAULT_DB_ALIAS, ["id", "owner_id"], row) for row in _games([*game_ids])]


def lock_players(player_ids: Iterable[int]) -> list[User]:
    """Locks and returns the accounts among these players. Guests are left out."""
    return [User.from_db(DEFAULT_DB_ALIAS, ["id"], row) for row in _accounts([*player_ids])]


def lock_anyone(player_ids: Iterable[int]) -> None:
    """Locks players, whether they are accounts or guests."""
    if connection.features.has_select_for_update:
        players = User.objects.filter(pk__in=player_ids).only("pk")
        list(players.order_by("pk").select_for_update(no_key=True))


def lock_queue() -> None:
    """Lets one process at a time take ended games from the queue. Adding to it never waits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock(%s::regclass::bigint)", [EndedGame._meta.db_table]
            )


@prepared
def _games(game_ids: list[str]) -> QuerySet[Any, Any]:
    games = Game.objects.filter(pk__in=game_ids).order_by("pk")
    return games.select_for_update(no_key=True).values_list("pk", "owner")


@prepared
def _accounts(player_ids: list[int]) -> QuerySet[Any, Any]:
    accounts = User.objects.filter(pk__in=player_ids, is_guest=False).order_by("pk")
    return accounts.select_for_update(no_key=True).values_list("pk")
