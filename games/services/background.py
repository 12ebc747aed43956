"""Work that nobody waits for. It is kept as rows, so it survives a restart."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models.claimable import Claimable
from games.services import candidates
from games.solver.process import SolverProcess

logger = logging.getLogger(__name__)

C = TypeVar("C", bound=Claimable)

IDLE_SECONDS = 0.5
# Longer than any one step, the first compilation included.
CLAIM = timedelta(seconds=60)

_solver = SolverProcess()


def work(stopping: threading.Event) -> None:
    """Any number of these may run, in any processes."""
    while not stopping.is_set():
        try:
            is_busy = do_some_work()
        except Exception as error:
            if not stopping.is_set():
                logger.error("Background work failed, and will be tried again: %r", error)
            connection.close()
            is_busy = False
        if not is_busy:
            stopping.wait(IDLE_SECONDS)


def do_some_work() -> bool:
    """One step of each kind, so that no kind starves another. False if there was nothing to do."""
    done = [
        _step(candidates.unverified(), candidates.verify),
        _step(candidates.running_searches(), candidates.search_further),
    ]
    return any(done)


def _step(rows: QuerySet[C], do: Callable[[SolverProcess, C], None]) -> bool:
    now = timezone.now()
    unclaimed = rows.filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    row = unclaimed.order_by(F("claimed_until").asc(nulls_first=True)).first()
    if not row:
        return False
    if unclaimed.filter(pk=row.pk).update(claimed_until=now + CLAIM):
        try:
            do(_solver, row)
        finally:
            # Lapsed rather than cleared, which sends the row to the back of the queue.
            rows.filter(pk=row.pk).update(claimed_until=timezone.now())
    return True
