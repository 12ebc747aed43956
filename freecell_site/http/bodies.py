"""Reads a request's body within limits of size and time. Django would store one of any size."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.urls import Resolver404, resolve
from django.utils.http import parse_header_parameters

from freecell_site.http.api.errors import Problem
from games.wire.reading import LARGEST_MESSAGE

LARGEST_FORM = 64 * 1024
LARGEST_ADMIN_FORM = 2_000_000
# A request's headers, and then its body, must arrive in this time: 2 MB at half a megabit a second.
HEADER_SECONDS, BODY_SECONDS = 10, 40


class TurnedAway(Exception):
    """A refusal before the app sees the request. Its arguments are a status and a `Problem`."""


@lru_cache(64)  # it is asked again for each piece of a body
def largest_body(path: str) -> int:
    try:
        match = resolve(path)
    except Resolver404:
        return LARGEST_FORM
    if api_view := getattr(match.func, "cls", None):
        return getattr(api_view, "largest_body", LARGEST_MESSAGE)
    return LARGEST_ADMIN_FORM if match.app_name == "admin" else LARGEST_FORM


def check_length(path: str, length: int) -> None:
    if length > LARGEST_MESSAGE and length > (largest := largest_body(path)):
        raise TurnedAway(413, Problem("too_large", f"This may be at most {largest:,} bytes."))


async def read_body(scope: Any, receive: Any, make_room: Callable[[int], None]) -> bytes | None:
    """Returns the whole body, or None if the client hangs up. `make_room` gets the size so far."""
    sent = dict(scope["headers"])
    _check_content_type(sent.get(b"content-type", b""))
    declared = sent.get(b"content-length", b"")
    check_length(scope["path"], int(declared[:20]) if declared.isdigit() else 0)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                check_length(scope["path"], len(body))
                make_room(len(body))
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        problem = Problem(
            "too_slow", f"A request's body must arrive within {BODY_SECONDS} seconds."
        )
        raise TurnedAway(408, problem) from None
    return None


def _check_content_type(header: bytes) -> None:
    """Refuses an unreadable Content-Type, on which Django would fail outside its error handling."""
    try:
        parse_header_parameters(header.decode("latin-1"))
    except ValueError as error:
        problem = Problem("bad_request", f"The Content-Type header cannot be read. {error}")
        raise TurnedAway(400, problem) from error
