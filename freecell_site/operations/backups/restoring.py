"""Fills an empty database from a backup."""

from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from freecell_site.operations.backups import archive
from freecell_site.operations.backups.archive import BackupError, End, Header, Rows
from freecell_site.operations.backups.databases import database, empty

# Fields of these types need no conversion from JSON. Most are, so skipping them saves time.
PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def restore(file: IO[bytes]) -> tuple[Header, Counter[str]]:
    """Restores into a database without tables. If anything fails, the database stays empty."""
    if connection.introspection.table_names():
        raise BackupError(
            f"The database {connection.settings_dict['NAME']} is not empty, and restoring never "
            "overwrites. Point FREECELL_DATA_DIR or DATABASE_URL at a new one."
        )
    lines = archive.read(file)
    if not isinstance(header := next(lines, None), Header):
        raise BackupError("That is not a FreeCell backup.")
    if header.format != archive.FORMAT:
        raise BackupError("That backup is from a newer release.")
    tables = archive.tables_after(header.migrations)
    with database().loading():
        _migrate_to(header.migrations)
        # The triggers would tally the standings on top of the tallies that the backup holds.
        with database().unguarded():
            return header, _load(tables, lines)


def _migrate_to(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    last = [each for each in migrations if not graph.node_map[each].children & set(migrations)]
    executor.migrate(last)


def _load(
    tables: dict[str, type[models.Model]], lines: Iterator[Header | Rows | End]
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for table in tables:
        empty(table)  # a migration may have put rows there
    line = None
    for line in lines:
        if isinstance(line, Rows):
            database().insert(line.table, line.columns, _prepared(tables[line.table], line))
            counts[line.table] += len(line.rows)
    if not isinstance(line, End):
        raise BackupError("That is not a whole FreeCell backup: it stops before its end.")
    for table, last in line.last_ids.items():
        if last and (serial := tables[table]._meta.auto_field):
            database().set_last_id(table, str(serial.column), last)
    return counts


def _prepared(model: type[models.Model], batch: Rows) -> list[Any]:
    fields: dict[Any, Any] = {field.column: field for field in model._meta.local_concrete_fields}
    target = transaction.get_connection()
    for index, column in enumerate(batch.columns):
        field = fields[column]
        while field.is_relation:
            field = field.target_field
        if not isinstance(field, PLAIN_FIELDS):
            for row in batch.rows:
                if row[index] is not None or not fields[column].null:
                    row[index] = field.get_db_prep_value(field.to_python(row[index]), target)
    return batch.rows
