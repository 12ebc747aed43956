"""Deals on the command line: numbers and ranges."""

import re

from django.core.management import CommandError

from games.rules.deals import parse_deal_number
from games.rules.errors import Refusal

_RANGE = re.compile(r"(.*\d)\s*(?:-|–|\.\.)\s*(#?\d.*)")


def deal_ranges(arguments: list[str]) -> list[range]:
    return [_deal_range(argument) for argument in arguments]


def _deal_range(argument: str) -> range:
    ends = match.groups() if (match := _RANGE.fullmatch(argument)) else (argument, argument)
    try:
        first, last = map(parse_deal_number, ends)
    except Refusal as refusal:
        raise CommandError(refusal.message) from refusal
    if first > last or first < 0 < last:
        raise CommandError(f"“{argument}” is not a range. It must rise, from 1 or above.")
    return range(first, last + 1)
