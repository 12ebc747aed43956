from functools import cached_property
from typing import Any

from django.db import DatabaseError, OperationalError
from django.db.backends.sqlite3 import base, schema
from django.db.utils import DatabaseErrorWrapper

from games.store import deadline


class DamageAsFailure(DatabaseErrorWrapper):
    """Reports a corrupt file as the database's own failure, like a lock or a full disk."""

    def __exit__(self, *exception: Any) -> None:
        try:
            super().__exit__(*exception)
        except DatabaseError as error:
            if type(error) is DatabaseError:
                raise OperationalError(*error.args) from error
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

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return DamageAsFailure(self)

    def get_connection_params(self) -> dict[str, Any]:
        params: dict[str, Any] = super().get_connection_params()
        return params | {"timeout": deadline.seconds() or params["timeout"]}
