"""Gives every API failure one shape: a stable reason, and a message for a person."""

from typing import Any

import msgspec
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import NotAuthenticated
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.errors import Forbidden, NotFound, TooFast, Unavailable
from games.rules.errors import BadInput, Refusal
from games.wire.reading import TooLarge
from games.wire.refusals import REFUSABLE, as_refusal

# A refusal gets the status of the first class that it matches.
STATUSES = {
    TooLarge: 413,
    BadInput: 400,
    Forbidden: 403,
    NotFound: 404,
    TooFast: 429,
    Unavailable: 503,
    Refusal: 409,
}
SIGNED_OUT = (
    "You are signed out, perhaps because the password was changed or cookies were cleared. "
    "Sign in again, or reload the page to play as a guest. A program must send a token."
)


class Problem(msgspec.Struct):
    reason: str
    message: str


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSABLE):
        refusal = as_refusal(error)
        return Response(problem(refusal.reason, refusal.message), status_of(refusal))
    if response := exception_handler(error, context):
        detail = response.data["detail"]
        message = SIGNED_OUT if isinstance(error, NotAuthenticated) else str(detail)
        response.data = problem(detail.code, message)
    return response


def status_of(refusal: Refusal) -> int:
    return next(code for kind, code in STATUSES.items() if isinstance(refusal, kind))


def problem(reason: str, message: str) -> dict[str, str]:
    """Returns a `Problem` as a dictionary, which the schema's renderers can also handle."""
    return msgspec.structs.asdict(Problem(reason, message))


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> JsonResponse:
    message = "No such endpoint. Paths have no trailing slash; /api/v1/docs lists them."
    return JsonResponse(problem("not_found", message), status=404)
