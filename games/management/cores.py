"""Spreads a command's reading of the database over the cores."""

import gc
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial

from django.core.management import CommandError
from loky import cpu_count

from games.jobs.side_process import new_pool
from games.store.audit import Spread

# Each process takes about 100 MB and a connection to the database.
MOST_PROCESSES = 8
# A batch makes many objects and no cycles, so frequent collections would find nothing.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


@contextmanager
def every_core(*, is_large: bool) -> Iterator[Spread]:
    """Gives a `map` that keeps its order. A small job is not worth starting processes for."""
    size = min(cpu_count(), MOST_PROCESSES)
    if size == 1 or not is_large:
        yield map
        return
    pool = new_pool(size, partial(gc.set_threshold, OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield pool.map
    except BrokenProcessPool as error:
        raise CommandError("A process was killed, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(cancel_futures=True)
