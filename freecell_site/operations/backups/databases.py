"""The steps of a backup or a restore that differ between SQLite and PostgreSQL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from more_itertools import chunked, flatten

SQLITE_CACHE_KB = 32_000
# Every build of SQLite takes this many in one statement.
SQLITE_PARAMETERS = 999


def _run(statement: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []


def _quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def empty(table: str) -> None:
    _run(f"DELETE FROM {_quoted(table)}")


class Sqlite:
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        # `atomic` would take the write lock, and hold up every move.
        _run("BEGIN DEFERRED")
        try:
            yield
        finally:
            _run("ROLLBACK")

    @contextmanager
    def loading(self) -> Iterator[None]:
        """One transaction. It does without the write-ahead log, which would hold a second copy."""
        _run("PRAGMA journal_mode = DELETE")
        _run(f"PRAGMA cache_size = -{SQLITE_CACHE_KB}")
        try:
            with connection.constraint_checks_disabled(), transaction.atomic():
                yield
        finally:
            _run("PRAGMA journal_mode = WAL")

    @contextmanager
    def unguarded(self) -> Iterator[None]:
        """Sets aside triggers, and the indexes that are not part of a table's definition."""
        set_aside = _run(
            "SELECT type, name, sql FROM sqlite_master"
            " WHERE type IN ('trigger', 'index') AND sql IS NOT NULL ORDER BY rowid"
        )
        for kind, name, _ in set_aside:
            _run(f"DROP {kind} {_quoted(name)}")
        yield
        for _, _, definition in set_aside:
            _run(definition)
        connection.check_constraints()

    def insert(self, table: str, columns: list[str], rows: Sequence[Any]) -> None:
        # With OR FAIL, SQLite does not prepare to undo each statement. A failure undoes them all.
        into = f"INSERT OR FAIL INTO {_quoted(table)} ({_quoted(*columns)}) VALUES "
        places = f"({', '.join('?' * len(columns))})"
        with connection.wrap_database_errors:
            for some in chunked(rows, SQLITE_PARAMETERS // len(columns)):
                statement = into + ", ".join([places] * len(some))
                connection.connection.execute(statement, list(flatten(some)))

    def last_id(self, table: str, column: str) -> int:
        [(last,)] = _run("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", table)
        return last or 0

    def set_last_id(self, table: str, column: str, last: int) -> None:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)


class Postgresql:
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield

    @contextmanager
    def loading(self) -> Iterator[None]:
        with transaction.atomic():
            yield

    @contextmanager
    def unguarded(self) -> Iterator[None]:
        """Sets aside triggers, keys and indexes. Making each once at the end is far faster."""
        _run("SET CONSTRAINTS ALL IMMEDIATE")
        tables = [_quoted(table) for table in connection.introspection.table_names()]
        # Foreign keys come first, because they depend on the other keys.
        keys = _run(
            "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint"
            " WHERE contype IN ('f', 'p', 'u') AND conrelid = ANY(%s::regclass[]) ORDER BY contype",
            tables,
        )
        for table, name, _ in keys:
            _run(f"ALTER TABLE {table} DROP CONSTRAINT {_quoted(name)}")
        indexes = _run(
            "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index"
            " WHERE indrelid = ANY(%s::regclass[])",
            tables,
        )
        for name, _ in indexes:
            _run(f"DROP INDEX {name}")
        for table in tables:
            _run(f"ALTER TABLE {table} DISABLE TRIGGER USER")
        yield
        for _, definition in indexes:
            _run(definition)
        for table in tables:
            _run(f"ALTER TABLE {table} ENABLE TRIGGER USER")
            _run(f"ANALYZE {table}")
        for table, name, definition in reversed(keys):
            _run(f"ALTER TABLE {table} ADD CONSTRAINT {_quoted(name)} {definition}")

    def insert(self, table: str, columns: list[str], rows: Sequence[Any]) -> None:
        statement = f"COPY {_quoted(table)} ({_quoted(*columns)}) FROM STDIN"
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(statement) as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def last_id(self, table: str, column: str) -> int:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
        [(last,)] = _run(query, _quoted(table), column)
        return last or 0

    def set_last_id(self, table: str, column: str, last: int) -> None:
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", _quoted(table), column, last)


def database() -> Sqlite | Postgresql:
    return Sqlite() if connection.vendor == "sqlite" else Postgresql()
