"""Long work on the database as a series of short transactions, so that moves commit between them.

Such work is a generator. It yields how long each piece held the database.
"""

import time
from collections.abc import Callable, Iterable
from typing import ParamSpec

from django.db import transaction

P = ParamSpec("P")


def piece(write: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> float:
    with transaction.atomic():
        started = time.monotonic()
        write(*args, **kwargs)
    return time.monotonic() - started


def rest_after(seconds: float) -> float:
    """Moves wait during a piece, so a long one, such as deleting a huge game, must be rare."""
    return min(seconds + 500 * seconds**2, 15)


def with_rests(pieces: Iterable[float]) -> None:
    for seconds in pieces:
        time.sleep(rest_after(seconds))
