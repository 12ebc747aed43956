"""Workers claim the rows that stand for work, so that two do not do the same step."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TypeVar

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models.claimable import Claimable
from games.store.threads import DATABASE_FAILURES

C = TypeVar("C", bound=Claimable)

# How long a dead worker's row waits. A live worker renews its claim, however long its step takes.
CLAIM = timedelta(seconds=6)
RENEWALS_A_CLAIM = 4
# A row that failed waits this long, so that it cannot hold up the others.
AFTER_FAILURE = timedelta(seconds=5)

_alarms: list[threading.Event] = []


def new_alarm() -> threading.Event:
    """An event that `wake_worker` sets, for one of the worker's threads to wait on."""
    _alarms.append(alarm := threading.Event())
    return alarm


def wake_worker() -> None:
    """Tells this process's worker of a new row. Other workers find it when they next look."""
    for alarm in _alarms:
        alarm.set()


def do_one(rows: QuerySet[C], do: Callable[[C], None]) -> bool:
    """Claims one of the rows and works on it. False if there was none to claim."""
    with claimed(rows) as row:
        if row:
            do(row)
    return bool(row)


@contextmanager
def claimed(rows: QuerySet[C]) -> Iterator[C | None]:
    """Claims the row that has waited longest. Gives None if there is none, or it is taken."""
    now = timezone.now()
    unclaimed = rows.filter(Q(claimed_until=None) | Q(claimed_until__lte=now))
    row = unclaimed.order_by(F("claimed_until").asc(nulls_first=True), *rows.query.order_by).first()
    if not (row and unclaimed.filter(pk=row.pk).update(claimed_until=now + CLAIM)):
        yield None
        return
    rest = AFTER_FAILURE
    try:
        with _renewing(rows.filter(pk=row.pk)):
            yield row
        rest = timedelta()
    finally:
        # An expired claim, unlike a cleared one, sends the row to the back of the queue.
        rows.filter(pk=row.pk).update(claimed_until=timezone.now() + rest)


@contextmanager
def _renewing(row: QuerySet[C]) -> Iterator[None]:
    is_done = threading.Event()

    def renew() -> None:
        while not is_done.wait(CLAIM.total_seconds() / RENEWALS_A_CLAIM):
            # If the claim lapses, the worst is that two workers do the same step.
            with suppress(*DATABASE_FAILURES):
                row.update(claimed_until=timezone.now() + CLAIM)
            connection.close()

    renewer = threading.Thread(target=renew, name="claim", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        is_done.set()
        renewer.join()
