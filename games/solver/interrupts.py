"""Keeps Ctrl+C out of code that cannot survive a `KeyboardInterrupt` at just any line."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager


@contextmanager
def interrupt_held(hurry: Callable[[], None]) -> Iterator[None]:
    """Ctrl+C calls `hurry` at once, and is raised when the block has ended."""
    heard = []

    def hold(number: int, frame: object) -> None:
        heard.append(number)
        hurry()

    try:
        with _handled_by(hold):
            yield
    finally:
        if heard:
            raise KeyboardInterrupt


def interrupt_fatal() -> AbstractContextManager[None]:
    """Ctrl+C ends the process there and then, for a block that has nothing to tidy."""
    return _handled_by(signal.SIG_DFL)


@contextmanager
def _handled_by(handler: Callable[[int, object], None] | signal.Handlers) -> Iterator[None]:
    is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_usual or threading.current_thread() is not threading.main_thread():
        yield  # no `KeyboardInterrupt` can come, as in a shell's background job
        return
    signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
