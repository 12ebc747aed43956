from collections.abc import Mapping
from urllib.parse import urlencode


def address(path: str, query: Mapping[str, object]) -> str:
    """
    >>> address("/profile", {"deal": 617, "outcome": None, "start": 0})
    '/profile?deal=617'
    """
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{path}?{given}" if given else path
