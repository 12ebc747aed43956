"""Long work on the database as a series of short transactions, so that moves commit between them.

Such work is a generator. It yields how long each piece held the database.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ParamSpec

from django.db import transaction
from django.db.models import QuerySet

P = ParamSpec("P")
ROWS_A_PIECE = 100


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


def key_batches(rows: QuerySet[Any]) -> Iterator[tuple[Any, ...]]:
    """The keys of some rows at a time. The caller must take them out of `rows`."""
    while keys := tuple(rows.values_list("pk", flat=True)[:ROWS_A_PIECE]):
        yield keys
