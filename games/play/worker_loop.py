"""The event loop on which the worker's threads command games.

In `serve` it is the server's own loop, so that process's watchers hear of a change at once.
Anywhere else it is a loop that lasts as long as the process. A loop made for each command would
end before the relay had told the other processes.
"""

import asyncio
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None


def use_servers_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Call this before the worker starts. The loop need not be running yet."""
    global _loop
    _loop = loop


def run_for_worker(work: Coroutine[Any, Any, T]) -> T:
    """Runs `work` on the loop, and waits for its result."""
    global _loop
    with _lock:
        if not _loop:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="worker loop", daemon=True).start()
    return asyncio.run_coroutine_threadsafe(work, _loop).result()
