"""What an import's fields come to: one layout, and one line of play from it."""

from collections.abc import Sequence
from typing import NamedTuple

from games.formats.paste import read_paste
from games.formats.readings import Reading, best_reading
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import BadInput


class Understanding(NamedTuple):
    deal: int | None  # only if the layout is that deal's
    layout: Board
    titles: list[str]
    reading: Reading


def understand(texts: Sequence[str], number: int | None, cells: int | None) -> Understanding:
    """Any of `texts` may hold any part of the game. Raises `BadInput`."""
    paste = read_paste(*texts, deal=number, cells=cells)
    numbered = deal(paste.deal, paste.cells) if paste.deal else None
    if not (layout := paste.board or numbered):
        raise BadInput("bad_import", "Give a deal number, or a board with one column a line.")
    # A title's number may only say where a pasted position came from, but the field insists.
    if number and layout != numbered:
        raise BadInput("bad_import", "That gives two different boards. Give a deal or a board.")
    reading = best_reading(layout, paste.spellings)
    return Understanding(paste.deal if layout == numbered else None, layout, paste.titles, reading)
