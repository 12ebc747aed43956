"""Copies SQLite's write-ahead log into the database in the background, so that no move waits.

Left to itself, SQLite has a committing thread do all of that, which takes tens of milliseconds.
"""

import logging
import os
import threading
import time

from django.db import DatabaseError, connection

from games.store.threads import writing

logger = logging.getLogger(__name__)

COPY_EVERY_SECONDS = 0.1
# The log starts again from its top once it has this many pages.
LONGEST_LOG = 4000
# Each pass copies what was committed during the one before, so they get shorter.
CLOSING_PASSES = 2


def start_checkpoints() -> None:
    if connection.vendor == "sqlite":
        threading.Thread(target=_keep_log_short, name="checkpoints", daemon=True).start()


def shorten_log(database_file: int) -> None:
    """Copies what is new in the log. If it is long, lets the next commit start it again."""
    if _copy(database_file) >= LONGEST_LOG:
        for _ in range(CLOSING_PASSES):
            _copy(database_file)
        writing.run_and_wait(_checkpoint)  # only a pass that no commit overtakes ends the log


def _keep_log_short() -> None:
    database_file = last_change = None
    while True:
        time.sleep(COPY_EVERY_SECONDS)
        try:
            # This stays open: closing any descriptor of a file drops the process's locks on it.
            database_file = database_file or os.open(connection.settings_dict["NAME"], os.O_RDWR)
            if (change := _pragma("data_version")) != last_change:
                shorten_log(database_file)
                last_change = change
        except (DatabaseError, OSError) as error:
            logger.warning("Cannot copy the write-ahead log into the database: %s", error)


def _copy(database_file: int) -> int:
    pages = _checkpoint()
    # SQLite syncs only in the pass that ends the log, which moves wait for.
    os.fsync(database_file)
    return pages


def _checkpoint() -> int:
    """Copies all that it can without waiting, and returns how many pages the log has."""
    _, pages, _ = _pragma("wal_checkpoint(PASSIVE)")
    return pages


def _pragma(text: str) -> tuple[int, ...]:
    with connection.cursor() as cursor:
        return tuple(cursor.execute(f"PRAGMA {text}").fetchone())
