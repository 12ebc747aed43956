"""Writes a backup of the database."""

from collections import Counter
from collections.abc import Generator
from contextlib import closing
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from more_itertools import chunked

from freecell_site.operations.backups import archive
from freecell_site.operations.backups.archive import BackupError, End, Header, Rows
from freecell_site.operations.backups.databases import database
from freecell_site.operations.data_dir import key_digest

ROWS_A_BATCH = 2000


def save(file: IO[bytes]) -> Counter[str]:
    """Saves the database as it was at one moment, while play goes on. Returns the row counts."""
    counts: Counter[str] = Counter()

    def lines() -> Generator[Header | Rows | End]:
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise BackupError("This database is empty. Check FREECELL_DATA_DIR and DATABASE_URL.")
        key = settings.SECRET_KEY
        kept_key = key if settings.SECRET_KEY_IS_GENERATED else ""
        yield Header(archive.FORMAT, migrations, kept_key, key_digest(key))
        last_ids = {}
        for table, model in archive.tables_after(migrations).items():
            fields = model._meta.local_concrete_fields
            columns = [str(field.column) for field in fields]
            rows = model._base_manager.order_by().values_list(*(each.attname for each in fields))
            for batch in chunked(rows.iterator(ROWS_A_BATCH), ROWS_A_BATCH):
                counts[table] += len(batch)
                yield Rows(table, columns, batch)
            if serial := model._meta.auto_field:
                last_ids[table] = database().last_id(table, str(serial.column))
        yield End(last_ids)

    with database().snapshot(), closing(lines()) as each_line:
        archive.write(file, each_line)
    return counts
