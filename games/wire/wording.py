"""The decoder's complaints about a request, put in words for a person."""

import re

import msgspec

_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "datetime": "a date and time",
    "null": "null",
}
# msgspec gives its causes only as text. The first match counts.
_WORDING = {
    r"Expected `str` of length <= (\d+)": "{field} can have at most {0} characters.",
    r"Expected `\w+` of length >= 1": "{field} cannot be empty.",
    r"Expected `array` of length <= (\d+)": "{field} can have at most {0} items.",
    r"Expected `\w+` <= (\S+)": "{field} can be at most {0}.",
    r"Expected `\w+` >= (\S+)": "{field} must be at least {0}.",
    r"Expected `str` matching regex .*": "{field} has a character or a form that is not allowed.",
    r"Expected `datetime` with a timezone.*": "{field} needs a time zone, such as Z for UTC.",
    r"Invalid RFC3339 .*": "{field} must be a date and time, such as 2030-01-31T18:00:00Z.",
    r"Invalid (?:enum )?value (.*)": "{field} cannot be {0}.",
    r"Object missing required field `(.*)`": '{field} needs the field "{0}".',
    r"Object contains unknown field `(.*)`": '{field} has an unknown field, "{0}".',
}


def in_plain_words(error: msgspec.ValidationError) -> str:
    cause, path = str(error), ""
    if located := re.fullmatch(r"(.*) - at `\$\.?([^`]*)`", cause, re.DOTALL):
        cause, path = located.groups()
    field = f'The field "{path}"' if path else "The request"
    if wrong_kind := re.fullmatch(r"Expected `([\w |]+)`, got `\w+`", cause):
        kinds = (_KINDS.get(kind, kind) for kind in wrong_kind[1].split(" | "))
        return f"{field} must be {' or '.join(kinds)}."
    for pattern, wording in _WORDING.items():
        if found := re.fullmatch(pattern, cause, re.DOTALL):
            return wording.format(*found.groups(), field=field)
    return f"{field} is not valid: {cause}."
