"""Decides whether this process is ready for players, which the health check reports."""

import threading
import time
from functools import partial

from cachetools import TTLCache, cached
from django.db import Error as DatabaseFailure
from django.utils import timezone

from accounts.models import Installation
from freecell_site.databases.migrated import NOT_MIGRATED, is_migrated
from games.play.from_threads import on_the_loop
from games.store.threads import slow_writing, writing

# A small write may find room on a full disk, so the failure of a real one counts for this long.
FAILURE_COUNTS_SECONDS = 3

stopping = threading.Event()
# Reading the migrations is slow, and once applied they stay so.
_migrated = threading.Event()


def obstacle() -> str | None:
    if stopping.is_set():
        return "The server is stopping."
    try:
        if not _migrated.is_set():
            if not is_migrated():
                return NOT_MIGRATED
            _migrated.set()
    except DatabaseFailure:
        return "The database is not ready."
    failed_at = max(writing.failed_at, slow_writing.failed_at)
    if time.monotonic() < failed_at + FAILURE_COUNTS_SECONDS or not _can_write():
        return "The database cannot be written to."
    return None


@cached(TTLCache(maxsize=1, ttl=1), condition=threading.Condition())
def _can_write() -> bool:
    """Tests the database by committing a row as a move is committed, at most once a second."""
    try:
        on_the_loop(partial(writing.run, _note_the_time))
    except DatabaseFailure:
        return False
    return True


def _note_the_time() -> None:
    Installation.objects.update(checked_at=timezone.now())
