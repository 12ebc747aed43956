"""Whether this process should be sent players."""

import threading

from django.db import Error as DatabaseFailure
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.models import Game

stopping = threading.Event()
# Reading the migrations is slow, and once applied they stay so.
_migrated = threading.Event()


def obstacle() -> str | None:
    if stopping.is_set():
        return "The server is stopping."
    try:
        if not _migrated.is_set():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return "The database is not migrated. Run `freecell setup`."
            _migrated.set()
        Game.objects.exists()
    except DatabaseFailure:
        return "The database is not ready."
    return None
