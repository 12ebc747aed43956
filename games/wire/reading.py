"""Reads a client's JSON, or refuses it with the cause."""

from collections.abc import Callable
from typing import Any

import msgspec

from games.rules.errors import BadInput

LARGEST_MESSAGE = 4096


class TooLarge(BadInput):
    pass


def read_json(
    data: bytes,
    decode: Callable[[bytes], Any] = msgspec.json.decode,
    largest: int = LARGEST_MESSAGE,
) -> Any:
    if len(data) > largest:
        raise TooLarge("too_large", f"This may be at most {largest:,} bytes.")
    try:
        return decode(data)
    except msgspec.ValidationError:
        raise  # good JSON of the wrong shape
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput("bad_json", f"That is not JSON: {error}.") from error
