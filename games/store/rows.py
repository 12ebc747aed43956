"""Inserts and deletes rows with less work than the ORM, for writes that moves may wait behind.

`bulk_create` and `delete` take longer to build their SQL than the database takes to run it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Literal, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model
from more_itertools import chunked

# What to do with a row that a unique key already has. To replace it, the key must be the primary.
IfTaken: TypeAlias = Literal["fail", "skip", "replace"]
# The oldest SQLite that Django supports takes this many parameters in a statement.
MOST_PARAMETERS = 999


def insert(rows: Sequence[Model], if_taken: IfTaken = "fail") -> None:
    """Stores rows of one model. They do not learn the ids that the database gives them."""
    if not rows:
        return
    fields, start, end = _parts_of_insert(type(rows[0]), if_taken)
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        for some in chunked(rows, MOST_PARAMETERS // len(fields)):
            values = [
                field.get_db_prep_save(field.pre_save(row, add=True), database)
                for row in some
                for field in fields
            ]
            blanks = ", ".join([_blanks(len(fields))] * len(some))
            cursor.execute(f"{start} VALUES {blanks} {end}", values)


def delete(model: type[Model], keys: Iterable[int]) -> None:
    """Deletes rows by their ids. Nothing cascades, so no other table may refer to this one."""
    with connection.cursor() as cursor:
        for some in chunked(keys, MOST_PARAMETERS):
            sql = f"DELETE FROM {model._meta.db_table} WHERE id IN {_blanks(len(some))}"
            cursor.execute(sql, some)


@cache
def _parts_of_insert(
    model: type[Model], if_taken: IfTaken
) -> tuple[list["Field[Any, Any]"], str, str]:
    """The fields to write, and the SQL before and after their values."""
    table = model._meta
    fields = [field for field in table.fields if field is not table.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    others = [field.column for field in fields if not field.primary_key]
    changes = ", ".join(f'"{column}" = excluded."{column}"' for column in others)
    ends = {
        "fail": "",
        "skip": "ON CONFLICT DO NOTHING",
        "replace": f"ON CONFLICT ({table.pk.column}) DO UPDATE SET {changes}",
    }
    return fields, f"INSERT INTO {table.db_table} ({columns})", ends[if_taken]


def _blanks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
