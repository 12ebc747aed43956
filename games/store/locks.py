"""The locks that writers of derived rows take. Each lasts until its transaction ends.

To avoid deadlocks, games or the queue are locked before players. On SQLite these lock nothing,
because a transaction there already excludes every other writer.
"""

from collections.abc import Iterable

from django.db import connection

from accounts.models import User
from games.models import EndedGame, Game


def lock_games(game_ids: Iterable[str]) -> list[Game]:
    """Locks games before their derived rows are written. Only a game's last move waits for it."""
    return list(Game.objects.filter(pk__in=game_ids).order_by("pk").select_for_update(no_key=True))


def lock_players(player_ids: Iterable[int]) -> list[User]:
    """Locks and returns the accounts among these players. Guests are left out."""
    accounts = User.objects.filter(pk__in=player_ids, is_guest=False).only("pk")
    return list(accounts.order_by("pk").select_for_update(no_key=True))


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
