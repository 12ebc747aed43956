"""What people paste: a title, a board and a solution, any of which may be missing."""

import re
from contextlib import suppress
from typing import NamedTuple

from games.rules.board import CELLS, Board
from games.rules.board_text import is_title, read_board, write_board
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput, shortened
from games.rules.moves import Step, apply
from games.rules.notation import MOVE
from games.rules.solver_output import is_solver_output, plain_form

MOST_MOVES = 10_000
MOVES_A_LINE = 10
# A board has ten lines at most, but may have a title, and blank lines between them.
LINES_OF_A_BOARD = 40

_DEAL = re.compile(r"(?:#|\bdeal|\bgame)(?: no\.?)?[ :#]{0,3}(-?(?:\d{1,3}(?:,\d{3})+|\d+))", re.I)
_LEADING_NUMBER = re.compile(r"\W*?(-?\d+)(?!\S)")
_CELL_COUNT = re.compile(r"\b([0-4]) free cells?\b")
# None of these can be part of a move.
_BOARD_MARK = re.compile(r"^\s*:|(?:10|[TJQK])[CDH]|[A2-9TJQK0]S|[♣♦♥♠]", re.I)
_HEADING = re.compile(r"\W*(?:found\w*|free ?cells?|fc)\s*:", re.I)
_NUMBERING = re.compile(r"(?<![\w.])\d{1,5}[.):](?=\s)")
_DASH = re.compile(r"(?<=[1-8a-d])(?:-|->|→)(?=[1-8a-dh])")
_SEPARATORS = re.compile(r"[\s,;|\"\ufeff]+")


class Written(NamedTuple):
    move: str
    line: int


class Paste(NamedTuple):
    deal: int | None = None
    board: Board | None = None
    moves: list[Written] = []  # noqa: RUF012 (never changed)


def cells_named_in(text: str) -> int | None:
    return int(match[1]) if (match := _CELL_COUNT.search(text)) else None


def read_paste(text: str, cells: int = len(CELLS)) -> Paste:
    """Raises `BadInput`, naming the line and the cause."""
    if is_solver_output(text):
        text = plain_form(text, cells)
    lines = text.splitlines()
    board, end = _leading_board(lines, cells)
    paste = _titles_and_moves(lines, end)._replace(board=board)
    if paste == Paste():
        for number, line in enumerate(lines, start=1):
            if words := _words(line):
                raise _not_a_move(words[-1], number)
    return paste


def write_paste(number: int | None, layout: Board, steps: list[Step]) -> str:
    """The board comes first, so that Freecell Solver can read the same file."""
    board, moves = layout, []
    for step in steps:
        into_empty = step.text.isdigit() and not board.pile(step.target)
        moves.append(step.text + "v1" * into_empty)
        board = apply(board, step)
    name = f"Deal {number}" if number else "A pasted board"
    title = f"# {name}, with {len(layout.cells)} free cells. Every move is written."
    rows = [" ".join(moves[at : at + MOVES_A_LINE]) for at in range(0, len(moves), MOVES_A_LINE)]
    return "\n".join([write_board(layout), title, *rows, ""])


def _leading_board(lines: list[str], cells: int) -> tuple[Board | None, int]:
    """A move such as 3c is also a card, so the board ends where it becomes a whole deck."""
    marked = [n for n, line in enumerate(lines[:LINES_OF_A_BOARD], 1) if _is_of_board(line)]
    if not marked:
        return None, 0
    for end in range(marked[-1], min(len(lines), LINES_OF_A_BOARD) + 1):
        with suppress(BadInput):
            return read_board("\n".join(lines[:end]), cells), end
    return read_board("\n".join(lines[: marked[-1]]), cells), marked[-1]


def _is_of_board(line: str) -> bool:
    return bool(_HEADING.match(line) or (_BOARD_MARK.search(line) and not is_title(line)))


def _titles_and_moves(lines: list[str], board_end: int) -> Paste:
    deal, moves = None, list[Written]()
    for number, line in enumerate(lines, start=1):
        words = _words(_DASH.sub("", _NUMBERING.sub("", line.lower())))
        strays = [word for word in words if not MOVE.fullmatch(word)]
        # A title may hold a number that looks like a move, but nothing else that does.
        is_heading = (
            not moves
            and 2 * len(strays) >= len(words) > 0
            and all(word.isdigit() for word in set(words) - set(strays))
        )
        if number <= board_end or is_heading or line.lstrip().startswith("#"):
            if match := _DEAL.search(line) or (number > board_end and _LEADING_NUMBER.match(line)):
                deal = deal or parse_deal_number(match[1])
        elif strays:
            raise _not_a_move(strays[0], number)
        else:
            moves += [Written(word, number) for word in words]
        if len(moves) > MOST_MOVES:
            raise BadInput("bad_solution", f"A solution may have at most {MOST_MOVES:,} moves.")
    return Paste(deal, None, moves)


def _not_a_move(word: str, line: int) -> BadInput:
    message = f"Line {line}: “{shortened(word)}” is not a move, such as 3a or 13v2."
    return BadInput("bad_solution", message)


def _words(line: str) -> list[str]:
    return [word for word in _SEPARATORS.split(line) if word]
