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
    """Runs `write` in a transaction, and returns how many seconds it held the database."""
    with transaction.atomic():
        started = time.monotonic()
        write(*args, **kwargs)
    return time.monotonic() - started


def rest_after(seconds: float) -> float:
    """Returns the seconds to rest after a piece. A long one delayed moves, so it rests longer."""
    return min(seconds + 500 * seconds**2, 15)


def with_rests(pieces: Iterable[float]) -> None:
    for seconds in pieces:
        time.sleep(rest_after(seconds))


def key_batches(rows: QuerySet[Any]) -> Iterator[tuple[Any, ...]]:
    """Yields batches of primary keys until `rows` is empty. The caller must remove each batch."""
    while keys := tuple(rows.values_list("pk", flat=True)[:ROWS_A_PIECE]):
        yield keys


def deleting(rows: QuerySet[Any]) -> Iterator[float]:
    for keys in key_batches(rows):
        yield piece(rows.model.objects.filter(pk__in=keys).delete)


def updating(rows: QuerySet[Any], **changes: object) -> Iterator[float]:
    """The changes must take each row out of `rows`."""
    for keys in key_batches(rows):
        yield piece(rows.model.objects.filter(pk__in=keys).update, **changes)
