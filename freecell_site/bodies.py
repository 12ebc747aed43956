"""Which request bodies are let in. Django would store one of any size before looking at it."""

from typing import Any

import msgspec
from django.urls import Resolver404, resolve
from django.utils.http import parse_header_parameters

from freecell_site.api.errors import Problem
from games.wire.reading import LARGEST_MESSAGE

LARGEST_FORM = 64 * 1024
LARGEST_ADMIN_FORM = 2_000_000


def largest_body(path: str) -> int:
    try:
        match = resolve(path)
    except Resolver404:
        return LARGEST_FORM
    if api_view := getattr(match.func, "cls", None):
        return getattr(api_view, "largest_body", LARGEST_MESSAGE)
    return LARGEST_ADMIN_FORM if match.app_name == "admin" else LARGEST_FORM


def refusal_of(path: str, length: int) -> bytes | None:
    """The JSON of a 413, if a body of this length deserves one."""
    if length <= LARGEST_MESSAGE or length <= (largest := largest_body(path)):
        return None
    return msgspec.json.encode(Problem("too_large", f"This may be at most {largest:,} bytes."))


class _Refused(Exception):
    """With the status and the JSON of the answer."""


def _check_content_type(header: bytes) -> None:
    """Django fails on one that it cannot read before any of its error handling has begun."""
    try:
        parse_header_parameters(header.decode("latin-1"))
    except ValueError as error:
        problem = Problem("bad_request", f"The Content-Type header cannot be read. {error}")
        raise _Refused(400, msgspec.json.encode(problem)) from error


class BoundedBodies:
    """For servers that stream a body to the app. Daphne does not: see `daphne_server`."""

    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        received = 0

        def check(length: int) -> None:
            if refusal := refusal_of(scope["path"], length):
                raise _Refused(413, refusal)

        async def counting() -> Any:
            nonlocal received
            message = await receive()
            if body := message.get("body"):
                check(received := received + len(body))
            return message

        try:
            sent = dict(scope["headers"])
            _check_content_type(sent.get(b"content-type", b""))
            declared = sent.get(b"content-length", b"")
            check(int(declared[:20]) if declared.isdigit() else 0)
            await self._app(scope, counting, send)
        except _Refused as refusal:
            status, body = refusal.args
            headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": body})
