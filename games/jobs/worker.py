"""The worker does what nobody waits for. Its work is kept as rows, so it survives a restart."""

import logging
import threading
from collections.abc import Callable, Iterable

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from games.jobs import claims

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5
# A step does a little work, and says whether there was any.
Step = Callable[[], bool]


def work(stopping: threading.Event) -> None:
    """Runs until stopped. Any number of workers may run, in any processes.

    The settings share the steps between threads, so that a long review delays no deadline.
    """
    for name, paths in settings.WORKER_THREADS.items():
        arguments = _steps(paths), stopping
        threading.Thread(target=_repeat, args=arguments, name=name, daemon=True).start()
    stopping.wait()


def _steps(paths: Iterable[str]) -> list[Step]:
    return [import_string(path) for path in paths]


def _repeat(steps: list[Step], stopping: threading.Event) -> None:
    alarm = claims.new_alarm()
    while not stopping.is_set():
        alarm.clear()
        try:
            busy = [step() for step in steps]  # each has its turn, so none is starved
        except Exception as error:
            if not stopping.is_set():
                logger.error("Background work failed, and will be tried again: %r", error)
            connection.close()
            busy = []
        if not any(busy):
            alarm.wait(IDLE_SECONDS)
