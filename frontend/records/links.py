"""Builds the addresses that these pages link to."""

from collections.abc import Mapping
from urllib.parse import urlencode


def address(path: str, query: Mapping[str, object]) -> str:
    """Adds a query string to a path, leaving out empty values.

    >>> address("/profile", {"deal": 617, "outcome": None, "start": 0})
    '/profile?deal=617'
    """
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path
