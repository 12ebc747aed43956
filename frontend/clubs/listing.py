"""The shape that every table on a club's page has, for `clubs/listing.html`."""

from typing import NamedTuple


class Line(NamedTuple):
    """One row of a table. `figures` match the table's headings."""

    rank: int | None
    player: str
    profile: bool
    figures: list[str]
    note: str = ""
    key: object = None  # tells apart two guests who have the same name and figures


class Listing(NamedTuple):
    """One page of a table. `you` is the viewer's own line, wherever it belongs."""

    headings: list[str]
    lines: list[Line]
    you: Line | None
    has_more: bool
