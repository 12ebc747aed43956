"""Writing millions of made-up rows, at a fraction of the ORM's cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import DateTimeField, Model
from django.utils import timezone
from more_itertools import chunked

from accounts.models import User
from leaderboard import tallies
from leaderboard.best_wins import columns_of, rows_of
from leaderboard.models import BestWin

PLAYERS_A_BATCH = 500


def insert(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> None:
    """Each row maps columns to values. Those that it leaves out take their defaults."""
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    defaults = [(field.attname, field.get_default()) for field in fields]
    values = [[row.get(name, default) for name, default in defaults] for row in rows]
    table = f"{model._meta.db_table} ({', '.join(name for name, _ in defaults)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for each in values:
                    copy.write_row(each)
            return
        for index, field in enumerate(fields):
            if isinstance(field, DateTimeField):
                for each in values:
                    each[index] = each[index] and str(each[index]).removesuffix("+00:00")
        cursor.executemany(
            f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", values
        )


@contextmanager
def loading(*models: type[Model]) -> Iterator[None]:
    """One transaction, with these tables' triggers and named indexes set aside until its end."""
    tables = ", ".join(f"'{model._meta.db_table}'" for model in models) or "''"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -2000000")
            # A log would hold a second copy of it all. The next connection turns it on again.
            cursor.execute("PRAGMA journal_mode = DELETE")
            listing = f"""SELECT type, name, sql FROM sqlite_master
                WHERE tbl_name IN ({tables}) AND type <> 'table' AND sql IS NOT NULL"""
        else:
            cursor.execute("SET session_replication_role = replica")
            listing = f"""SELECT 'index', indexname, indexdef FROM pg_indexes
                WHERE tablename IN ({tables}) AND indexdef NOT LIKE 'CREATE UNIQUE%'"""
        with transaction.atomic():
            cursor.execute(listing)
            set_aside = cursor.fetchall()
            for kind, name, _ in set_aside:
                cursor.execute(f"DROP {kind} {name}")
            yield
            for _, _, creation in set_aside:
                cursor.execute(creation)
        if connection.vendor == "postgresql":
            cursor.execute("RESET session_replication_role")
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would


def new_players(prefix: str, count: int, **fields: Any) -> list[int]:
    players = (User(username=f"{prefix}{index}", **fields) for index in range(count))
    return [player.pk for player in User.objects.bulk_create(players, batch_size=5000)]


def rank(player_ids: Sequence[int]) -> None:
    """Stores the players' best wins, by the follower's own rules."""
    with loading(BestWin):
        for batch in chunked(player_ids, PLAYERS_A_BATCH):
            rows = rows_of(batch, timezone.now())
            insert(BestWin, map(columns_of, rows))
        tallies.recount()
