"""Work that nobody waits for. It is kept as rows, so it survives a restart."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.services import candidates, chores, reviews
from games.services.claims import claimed, work_is_waiting
from games.services.contests.overdue import end_overdue_attempts
from games.services.contests.seals import forget_old_marks
from games.solver.process import SolverProcess

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5

_solver = SolverProcess()


def work(stopping: threading.Event) -> None:
    """Any number of these may run, in any processes.

    Each trade has a thread, so that a long review never delays the end of an attempt.
    """
    for step in _keep_time, _do_a_chore:
        threading.Thread(target=_repeat, args=[step, stopping, stopping], daemon=True).start()
    _repeat(_search, stopping, work_is_waiting)


def do_some_work() -> bool:
    """One step of each kind. False if there was nothing to do."""
    return any([_keep_time(), _do_a_chore(), _search()])


def _repeat(step: Callable[[], bool], stopping: threading.Event, alarm: threading.Event) -> None:
    while not stopping.is_set():
        try:
            is_busy = step()
        except Exception as error:
            if not stopping.is_set():
                logger.error("Background work failed, and will be tried again: %r", error)
            connection.close()
            is_busy = False
        if not is_busy and alarm.wait(IDLE_SECONDS):
            work_is_waiting.clear()


def _keep_time() -> bool:
    return any([end_overdue_attempts(), forget_old_marks()])


def _do_a_chore() -> bool:
    return _step(chores.unfinished(), chores.work_on)


def _search() -> bool:
    """One step of each kind, so that no kind starves another."""
    done = [
        _step(reviews.unfinished(), partial(reviews.work_out, _solver)),
        _step(candidates.unverified(), partial(candidates.verify, _solver)),
        _step(candidates.running_searches(), partial(candidates.search_further, _solver)),
    ]
    return any(done)


def _step(rows: QuerySet[Any], do: Callable[[Any], None]) -> bool:
    with claimed(rows) as row:
        if row:
            do(row)
    return bool(row)
