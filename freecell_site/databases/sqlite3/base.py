"""Django's SQLite backend, with quick retries for locks, and triggers that survive migrations."""

import sqlite3
import time
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError
from django.db.backends.sqlite3 import base, schema
from django.db.utils import DatabaseErrorWrapper

from games.store import deadline
from games.store.giving_way import give_way

# How long a command that has no deadline waits for a lock.
PATIENCE_SECONDS = 20


class DamageAsFailure(DatabaseErrorWrapper):
    """Reports a corrupt file as the database's own failure, like a lock or a full disk."""

    def __exit__(self, *exception: Any) -> None:
        try:
            super().__exit__(*exception)
        except DatabaseError as error:
            if type(error) is DatabaseError:
                raise OperationalError(*error.args) from error
            raise


class EagerCursor(base.SQLiteCursorWrapper):
    """Asks for a lock every millisecond.

    SQLite's own waits grow to 100 ms, and would sleep through the rests in a long job.
    """

    def execute(self, *statement: Any) -> Any:
        give_up_at = None
        while True:
            try:
                return super().execute(*statement)
            except sqlite3.OperationalError as error:
                give_up_at = give_up_at or time.monotonic() + (
                    deadline.seconds() or PATIENCE_SECONDS
                )
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                if time.monotonic() > give_up_at:
                    raise


class TriggerKeepingEditor(schema.DatabaseSchemaEditor):
    def _remake_table(self, *args: Any, **changes: Any) -> None:
        """Sets every trigger aside while Django alters a table by copying it.

        The table's own triggers would go with the old copy, and others that name it would fail.
        """
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = cursor.fetchall()
        for name, _ in triggers:
            self.execute(f"DROP TRIGGER {self.quote_name(name)}")
        super()._remake_table(*args, **changes)  # type: ignore[misc]
        for _, definition in triggers:
            self.execute(definition, None)


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = TriggerKeepingEditor

    def __init__(self, settings_dict: dict[str, Any], alias: str = DEFAULT_DB_ALIAS) -> None:
        super().__init__(settings_dict, alias)
        self.execute_wrappers.append(give_way)

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return DamageAsFailure(self)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        patience = deadline.seconds()
        opened = super().get_new_connection(conn_params | {"timeout": patience or PATIENCE_SECONDS})
        opened.execute("PRAGMA busy_timeout = 1")
        return opened

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=EagerCursor)
