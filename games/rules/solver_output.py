"""Freecell Solver's output, in any of its forms, turned into a board and moves in our notation."""

import re
from itertools import pairwise, zip_longest

from games.rules.board import CELLS, COLUMNS, HOME, Board
from games.rules.board_text import read_board
from games.rules.errors import BadInput
from games.rules.moves import apply, legal_steps
from games.rules.notation import spell

OPENING_RULE = "-=-=-=-=-=-=-=-=-=-=-=-"

# Spaces within one line. `\s*` would scan every following blank line, from the start of each.
_INDENT = r"[^\S\n]*"
_RULE = re.compile(rf"^{_INDENT}(?:={{20}}|{OPENING_RULE}){_INDENT}$", re.MULTILINE)
_REMARK = re.compile(
    rf"^{_INDENT}(?:This game is|This scan|Total number of|I could not).*", re.MULTILINE
)
_IN_WORDS = re.compile(
    r"Move (a|\d{1,2}) cards? from (stack|freecell) (\d) to "
    r"(?:(stack|freecell) (\d)|the foundations)"
)
_IN_NOTATION = re.compile(r"Move: +(\S+)")
_PICTURED_FOUNDATIONS = re.compile(r"H-\w+ C-\w+ D-\w+ S-\w+")
_FIELD = 4  # characters a card, in a pictured board


def is_solver_output(text: str) -> bool:
    return bool(_RULE.search(text) or _REMARK.search(text) or _IN_WORDS.search(text))


def plain_form(text: str, cells: int) -> str:
    """Whatever stood before the output, then the opening board if it is shown, then the moves."""
    before, _, output = text.replace("\r", "").rpartition(OPENING_RULE)
    output = _REMARK.sub("", output)
    moves = [_from_words(*match.groups()) for match in _IN_WORDS.finditer(output)]
    moves += _IN_NOTATION.findall(output)
    blocks = _RULE.split(_IN_NOTATION.sub("", _IN_WORDS.sub("", output)))
    states = [_as_columns(block) for block in blocks if _PICTURED_FOUNDATIONS.search(block)]
    # What else stands before it is a board, or a command line and the program's greeting.
    before = "" if states or "fc-solve" in before else before
    if not (states or moves):
        return f"{before}\n{output}"
    if not moves:
        boards = (read_board(state, cells) for state in states)
        moves = [_between(one, next_one) for one, next_one in pairwise(boards)]
    return "\n".join([before, *states[:1], " ".join(moves)])


def _from_words(count: str, kind: str, index: str, to_kind: str | None, to_index: str) -> str:
    def pile(kind: str, index: str) -> str:
        return (COLUMNS if kind == "stack" else CELLS).ljust(10, "?")[int(index)]

    target = pile(to_kind, to_index) if to_kind else HOME
    return spell(pile(kind, index), target, 1 if count == "a" else int(count))


def _as_columns(block: str) -> str:
    """Without `-p`, the board is a picture: cells and foundations, two rulers, then rows."""
    if "Foundations:" in block:
        return block
    lines = block.splitlines()
    top = next(line for line in lines if _PICTURED_FOUNDATIONS.search(line))
    rulers = [number for number, line in enumerate(lines) if "--" in line]
    rows = [_fields(line) for line in lines[max(rulers, default=0) + 1 :]]
    if any(len(row) > len(COLUMNS) for row in rows):
        raise BadInput("bad_board", "A row of that pictured board has more than 8 columns.")
    columns = [": " + " ".join(cards) for cards in zip_longest(*rows, fillvalue="")]
    cells, _, foundations = top.partition("H-")
    held = " ".join(card or "-" for card in _fields(cells.rstrip()))
    return "\n".join([f"Foundations: H-{foundations}", f"Freecells: {held}", *columns])


def _fields(line: str) -> list[str]:
    return [line[start : start + _FIELD].strip() for start in range(0, len(line.rstrip()), _FIELD)]


def _between(board: Board, following: Board) -> str:
    for step in legal_steps(board):
        if apply(board, step) == following:
            return step.text
    raise BadInput("bad_solution", "No one move leads from one of those boards to the next.")
