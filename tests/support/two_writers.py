"""Two transactions that overlap, in an order that the test chooses."""

import threading
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from tests.support.processes import wait_until

only_postgresql = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="SQLite has one writer at a time"
)


def in_a_thread(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


@contextmanager
def left_uncommitted(pool, work):
    """Another connection does `work`, and commits it when the block ends."""
    is_done, may_commit = threading.Event(), threading.Event()

    @transaction.atomic
    def hold():
        work()
        is_done.set()
        may_commit.wait()

    holding = pool.submit(in_a_thread, hold)
    try:
        assert is_done.wait(60)
        yield
    finally:
        may_commit.set()
        holding.result()


def is_anyone_blocked():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return bool(cursor.fetchall())


def wait_until_done_or_blocked(running):
    wait_until(lambda: running.done() or is_anyone_blocked(), "the second writer")
