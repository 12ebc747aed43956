"""Has other threads' queries wait a moment for the moves that are being committed.

Python shares its interpreter lock evenly between threads. Without this, a move that arrives among
three requests would take four times as long.
"""

import threading
from collections.abc import Callable
from typing import Any

# A query waits for one commit, and never longer than this.
LONGEST_WAIT_SECONDS = 0.003

_is_clear = threading.Event()
_is_clear.set()
_this_thread = threading.local()


def moves_are_waiting() -> None:
    if _is_clear.is_set():
        _is_clear.clear()


def moves_were_answered(more_are_waiting: bool) -> None:
    _is_clear.set()
    if more_are_waiting:
        _is_clear.clear()  # those who waited still go ahead


def never_give_way() -> None:
    """Exempts the calling thread, because moves wait for it."""
    _this_thread.is_exempt = True


def give_way(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    """Wraps every query. One in a transaction goes at once, since a move may need its locks."""
    if not (context["connection"].in_atomic_block or hasattr(_this_thread, "is_exempt")):
        _is_clear.wait(LONGEST_WAIT_SECONDS)
    return execute(sql, params, many, context)
