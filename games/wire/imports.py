"""From what someone pasted or uploaded to a game's events, which nothing has stored yet."""

from collections.abc import Sequence

from games.formats.understanding import understand
from games.play.drafts import Draft, Script, at_once, draft_of
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.wire.exports import is_export, read_export

# Freecell Solver prints about 300 bytes a move when it shows the boards.
LARGEST_PASTE = 2_000_000


def read_import(
    texts: Sequence[str], number: int | None, cells: int | None
) -> tuple[Draft, list[str], str | None]:
    """The game, its titles, and the convention under which its moves were read."""
    if len(texts) == 1 and is_export(texts[0]):
        return _imported(*read_export(texts[0])), [], None
    number, layout, titles, reading = understand(texts, number, cells)
    draft = _imported(number, layout, at_once(reading.moves, auto=reading.auto_play))
    return draft, titles, reading.description if reading.moves else None


def _imported(number: int | None, layout: Board, script: Script) -> Draft:
    if layout.is_won:
        raise BadInput("bad_import", "Every card of that board is home already.")
    is_numbered = number and layout == deal(number, len(layout.cells))
    return draft_of("import", number if is_numbered else None, layout, script)
