"""The steps of a backup or a restore that differ between SQLite and PostgreSQL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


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
    def unguarded(self) -> Iterator[None]:
        triggers = _run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger' ORDER BY rowid")
        for name, _ in triggers:
            _run(f"DROP TRIGGER {_quoted(name)}")
        yield
        for _, definition in triggers:
            _run(definition)
        connection.check_constraints()

    def insert(self, table: str, columns: list[str], rows: Sequence[Any]) -> None:
        places = ", ".join("?" * len(columns))
        statement = f"INSERT INTO {_quoted(table)} ({_quoted(*columns)}) VALUES ({places})"
        with connection.wrap_database_errors:
            connection.connection.executemany(statement, rows)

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
    def unguarded(self) -> Iterator[None]:
        """Turns off triggers and foreign keys. Checking a key once at the end is far faster."""
        _run("SET CONSTRAINTS ALL IMMEDIATE")
        tables = [_quoted(table) for table in connection.introspection.table_names()]
        keys = _run(
            "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint"
            " WHERE contype = 'f' AND pg_table_is_visible(conrelid)"
        )
        for table, name, _ in keys:
            _run(f"ALTER TABLE {table} DROP CONSTRAINT {_quoted(name)}")
        for table in tables:
            _run(f"ALTER TABLE {table} DISABLE TRIGGER USER")
        yield
        for table in tables:
            _run(f"ALTER TABLE {table} ENABLE TRIGGER USER")
            _run(f"ANALYZE {table}")
        for table, name, definition in keys:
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
