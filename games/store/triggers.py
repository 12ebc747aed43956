"""Checks the database's triggers, which keep events unchanged and the tallies right.

A migration that makes triggers lists its statements as `SQLITE` and `POSTGRESQL`.
"""

import re
import sys

from django.db import connection
from django.db.migrations.loader import MigrationLoader

_LISTING = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)",
}


def audit_triggers(*, repair: bool) -> list[str]:
    """Returns a sentence for each missing trigger. With `repair`, it also creates them again."""
    with connection.cursor() as cursor:
        cursor.execute(_LISTING[connection.vendor])
        present = {name for (name,) in cursor.fetchall()}
        missing = {name: sql for name, sql in _expected().items() if name not in present}
        for statement in missing.values() if repair else ():
            cursor.execute(statement)
    return [f"The trigger {name} is missing." for name in missing]


def _expected() -> dict[str, str]:
    found = {}
    for _, migration in sorted(MigrationLoader(None).disk_migrations.items()):
        for statement in getattr(sys.modules[migration.__module__], connection.vendor.upper(), ()):
            if named := re.match(r"CREATE TRIGGER (\w+)", statement):
                found[named[1]] = statement
    return found
