"""A second process for large jobs, such as a long paste or export, so that no move waits for one.

It has Django and the database, but no live games.
"""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

import django
from django.conf import settings
from django.db import close_old_connections, connection

from games.errors import Unavailable
from games.store import deadline

T = TypeVar("T")

# A job on up to this many events takes a few milliseconds, and is done where it is asked for.
FEW_EVENTS = 500
LONGEST_WAIT_SECONDS = 30
# The side process runs at a lower priority than the server, so that moves come first.
NICENESS = 5

_lock = threading.Lock()
_executor: ProcessPoolExecutor | None = None


def new_pool(size: int, prepare: Callable[[], None]) -> ProcessPoolExecutor:
    """Processes with Django and this database. Each calls `prepare` before Django is set up."""
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, spawn, _set_up, (connection.settings_dict["NAME"], prepare))


def start() -> ProcessPoolExecutor:
    global _executor
    with _lock:
        if not _executor:
            _executor = new_pool(1, deadline.enforce)
            _executor.submit(int)
            atexit.register(stop)
        return _executor


def stop() -> None:
    global _executor
    with _lock:
        executor, _executor = _executor, None
    if executor:
        executor.shutdown(cancel_futures=True)


def aside(job: Callable[..., T], *arguments: Any, is_large: bool = True) -> T:
    """Gives `job(*arguments)`, run in the side process if it is large, and else in this thread."""
    if not is_large:
        return job(*arguments)
    executor = start()
    try:
        future = executor.submit(_run, job, *arguments)
        return future.result(LONGEST_WAIT_SECONDS)
    except TimeoutError:
        future.cancel()
    except BrokenProcessPool:
        if _executor is executor:
            stop()
    raise Unavailable("unavailable", "The server could not finish that. Try again shortly.")


def _set_up(database: str, prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    settings.DATABASES["default"]["NAME"] = database
    prepare()
    django.setup()


def _run(job: Callable[..., T], *arguments: Any) -> T:
    try:
        return job(*arguments)
    finally:
        close_old_connections()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
    os._exit(0)
