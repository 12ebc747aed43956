"""How the solver's child processes end: when the parent says so, or is gone."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable

POLL_SECONDS = 0.02


def follow_parent(poll: Callable[[], None] = lambda: None) -> None:
    """Leaves Ctrl+C to the parent, and calls `poll` in a thread for as long as the parent lives."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        while parent and parent.is_alive():
            poll()
            time.sleep(POLL_SECONDS)
        os._exit(0)  # a parent that was killed must leave nothing running

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
