"""Every reader of users' text, with the most that it can be sent."""

from contextlib import suppress

from django.core.exceptions import ValidationError

from accounts.names import validate_name
from curation.deal_lists import LARGEST_LIST_BYTES, read_deals
from games.formats.understanding import understand
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput
from games.wire.exports import read_export

READERS = {
    "paste": (lambda text: understand([text], None, None), 2_000_000),
    "solution": (lambda text: understand([text], 1, None), 2_000_000),
    "export": (read_export, 2_000_000),
    "deal list": (read_deals, LARGEST_LIST_BYTES),
    "number": (parse_deal_number, 2_000_000),
    "name": (validate_name, 64 * 1024),
}


def read(reader, text):
    """It must give a result or a message. Any other error is a fault."""
    with suppress(BadInput, ValidationError):
        READERS[reader][0](text)
