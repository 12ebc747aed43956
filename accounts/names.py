"""The one rule for an account's name, which everyone sees on the leaderboards."""

import re

from django.core.exceptions import ValidationError

LONGEST_NAME = 30
NAME_RULE = (
    f"A name has up to {LONGEST_NAME} characters: the letters A to Z and digits, with dots, "
    "hyphens or underscores after the first."
)
# ASCII alone, so that no name can imitate another in a second script, or reorder the text near it.
_WELL_FORMED = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{LONGEST_NAME - 1}}}")
_LIKE_A_GUEST = re.compile(r"guest($|[._-])", re.IGNORECASE)


def validate_name(name: str) -> None:
    if not _WELL_FORMED.fullmatch(name):
        raise ValidationError(NAME_RULE, "bad_name")
    if _LIKE_A_GUEST.match(name):
        raise ValidationError("Names like that are kept for guests.", "guest_name")


VALIDATORS = [validate_name]
