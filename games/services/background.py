"""Work that nobody waits for. It is kept as rows, so it survives a restart."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.services import candidates, reviews
from games.services.claims import claimed, work_is_waiting
from games.services.contests.overdue import end_overdue_attempts
from games.solver.process import SolverProcess

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5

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
            work_is_waiting.wait(IDLE_SECONDS)
            work_is_waiting.clear()


def do_some_work() -> bool:
    """One step of each kind, so that no kind starves another. False if there was nothing to do."""
    done = [
        _step(reviews.unfinished(), reviews.work_out),
        _step(candidates.unverified(), candidates.verify),
        _step(candidates.running_searches(), candidates.search_further),
        end_overdue_attempts(),
    ]
    return any(done)


def _step(rows: QuerySet[Any], do: Callable[[SolverProcess, Any], None]) -> bool:
    with claimed(rows) as row:
        if row:
            do(_solver, row)
    return bool(row)
