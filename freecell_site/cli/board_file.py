"""The position that `solve --board` is given, read as the import page reads it."""

import sys

from games.domain.evolve import fold
from games.formats.files import text_of
from games.rules.board import CELLS, Board
from games.rules.errors import BadInput, Refusal
from games.wire.imports import LARGEST_PASTE, read_import


def position_in(path: str, cells: int | None) -> Board:
    """Where the file's moves lead, or its layout if they win. It says which on standard error."""
    name = "Standard input" if path == "-" else path
    try:
        draft, _, _ = read_import([_text_in(path)], None, cells)
    except Refusal as refusal:
        raise BadInput(refusal.reason, f"{name}: {refusal}") from None
    game, found_cells = fold(draft.records), len(draft.layout.cells)
    if cells not in (None, found_cells):
        cause = f"{name} is an exported game, whose cells are fixed at {found_cells}."
        raise BadInput("bad_request", f"{cause} Leave out --cells.")
    if cells is None and found_cells != len(CELLS):
        _remark(f"{name} sets the number of cells to {found_cells}.")
    if game.board.is_won:
        _remark(f"{name} holds a win already, so this solves it from the start.")
        return draft.layout
    if game.moves:
        _remark(f"{name} holds moves, so this solves the position after move {game.moves:,}.")
    return game.board


def _text_in(path: str) -> str:
    if path == "-":
        if not sys.stdin:
            raise BadInput("bad_import", "It is closed.")
        saved = sys.stdin.buffer.read(LARGEST_PASTE + 1)
    else:
        with open(path, "rb") as file:
            saved = file.read(LARGEST_PASTE + 1)
    if len(saved) > LARGEST_PASTE:
        raise BadInput("bad_import", f"That is over {LARGEST_PASTE / 1e6:g} MB.")
    return text_of(saved, "Save the board as plain text, and try again.")


def _remark(sentence: str) -> None:
    print(sentence, file=sys.stderr)
