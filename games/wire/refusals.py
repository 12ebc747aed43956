"""The failures that a client is told about in words, on the socket and through REST alike."""

import logging

import msgspec
from django.db import InterfaceError, OperationalError

from games.rules.errors import BadInput, Refusal
from games.services.errors import Unavailable

logger = logging.getLogger(__name__)

REFUSABLE = (Refusal, msgspec.ValidationError, OperationalError, InterfaceError)


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, msgspec.ValidationError):
        return BadInput("bad_request", f"{error}.")
    logger.error("The database failed: %s", error)
    return Unavailable("unavailable", "The server cannot reach its database. Try again shortly.")
