"""The one reader of what people paste: titles, a board and moves, any of which may be missing.

Every line is taken as one of those or as a known remark, or is refused by its number.
"""

from collections.abc import Iterable
from typing import NamedTuple

from games.formats.boards import WrittenBoard
from games.formats.lines import Kind, Line, is_cards, lines_of, words_of
from games.formats.solutions import Written, WrittenMoves, move_words, moves_between
from games.formats.titles import begins_with_a_deal, is_comment, title_in
from games.rules.board import CELLS, Board
from games.rules.errors import BadInput, shortened

MOST_TITLES = 40

_OF_A_BOARD = Kind.FOUNDATIONS, Kind.CELLS, Kind.PICTURE_TOP, Kind.CARDS


class Paste(NamedTuple):
    deal: int | None
    board: Board | None
    cells: int
    titles: list[str]
    # By the number that a solver gives its first pile. The cards must choose if there are two.
    spellings: dict[int, list[Written]]

    @property
    def moves(self) -> list[Written]:
        return next(iter(self.spellings.values()))


def read_paste(*texts: str, deal: int | None = None, cells: int | None = None) -> Paste:
    """`deal` and `cells` are what is known besides. Raises `BadInput`, naming the line."""
    reader = _Reader(deal)
    for text in texts:
        reader.read(lines_of(text))
    return reader.paste(cells)


def read_board(text: str, cells: int | None = None) -> Board:
    """The board of a paste, which may go on to other things."""
    if board := read_paste(text, cells=cells).board:
        return board
    raise BadInput("bad_board", "There are no cards. Give one column a line, such as: JD KD 2S 4C.")


class _Reader:
    def __init__(self, deal: int | None) -> None:
        self._deal = deal
        self._cells: int | None = None
        self._titles: list[tuple[Line, str]] = []
        self._has_named_deal = False
        self._boards: list[WrittenBoard] = []
        self._open: WrittenBoard | None = None  # the board that more lines may belong to
        self._may_begin_board = True
        self._undecided: list[Line] = []  # cards or moves: the lines after them will tell
        self._moves = WrittenMoves()

    def read(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.kind == Kind.CARDS_OR_MOVES and (self._open or self._may_begin_board):
                self._undecided.append(line)
            elif line.kind in _OF_A_BOARD and (self._open or self._may_begin_board):
                self._add_to_board(line)
            elif self._open and (line.kind == Kind.CELL_RULER or self._is_marred_pile(line)):
                self._open.add(line)
            elif line.kind not in (Kind.REMARK, Kind.CELL_RULER):
                self._end_board()
                self._read_other(line)
        self._end_board()

    def paste(self, cells: int | None) -> Paste:
        if self._titles and not (self._has_named_deal or self._boards or self._moves.count):
            first, text = self._titles[0]
            cause = f"“{shortened(text)}” is not a move, a card or a deal's number."
            raise first.refusal("bad_solution", cause)
        shown = next((each.cells_shown for each in self._boards if each.cells_shown), None)
        cells = next(each for each in (cells, self._cells, shown, len(CELLS)) if each is not None)
        boards = [(each.board(cells), each.first) for each in self._boards]
        if boards[1:] and boards[0][0] == boards[1][0]:
            del boards[0]  # the board that was given to a solver, above its output
        spellings = self._moves.spellings()
        if pictured := moves_between(boards):
            spellings = {0: _agreeing(pictured, list(spellings.values()))}
        titles = [text for _, text in self._titles]
        return Paste(self._deal, boards[0][0] if boards else None, cells, titles, spellings)

    def _is_marred_pile(self, line: Line) -> bool:
        """Whether it begins with a card that the board still needs, and goes on to other words."""
        lacks_cards = self._open and not (self._open.is_whole or self._undecided)
        return bool(lacks_cards and line.kind == Kind.TEXT and is_cards(words_of(line.text)[0]))

    def _add_to_board(self, line: Line) -> None:
        if not self._open:
            self._open = WrittenBoard([*self._undecided, line][0])
            self._boards.append(self._open)
        for each in *self._undecided, line:
            self._open.add(each)
        self._undecided, self._may_begin_board = [], False

    def _end_board(self) -> None:
        """A line such as `3c 4d` is the board's while that lacks cards, and moves after that."""
        for line in self._undecided:
            if self._open and not self._open.is_whole:
                self._open.add(line)
            else:
                self._add_moves(move_words(line.text), line)
        self._open, self._undecided = None, []

    def _read_other(self, line: Line) -> None:
        if line.kind == Kind.NO_SOLUTION:
            raise line.refusal(
                "bad_solution", "The solver found no win, so this holds no solution."
            )
        if line.kind == Kind.DIVIDER:
            self._may_begin_board = True
        elif line.kind == Kind.SOLVER_MOVE:
            self._moves.add_solvers(line)
        elif line.kind in _OF_A_BOARD and not self._moves.count:
            raise line.refusal("bad_board", "These cards are apart from the rest of the board.")
        elif not self._moves.count:
            self._read_title(line)
        elif self._has_named_deal and begins_with_a_deal(line):
            raise line.refusal("bad_import", "Another deal begins here. Give one deal at a time.")
        elif not is_comment(line):
            self._add_moves(move_words(line.text), line)

    def _read_title(self, line: Line) -> None:
        title = title_in(line, self._deal, has_layout=bool(self._deal or self._boards))
        if title.text:
            self._titles.append((line, title.text))
        if len(self._titles) > MOST_TITLES:
            cause = f"There are over {MOST_TITLES} lines of text before the first move."
            raise line.refusal("bad_import", cause)
        if title.deal and self._deal not in (None, title.deal):
            cause = f"That names more than one deal: {self._deal} and {title.deal}."
            raise line.refusal("bad_import", cause)
        self._deal = self._deal or title.deal
        self._has_named_deal |= bool(title.deal)
        self._cells = title.cells if self._cells is None else self._cells
        self._add_moves(title.moves, line)

    def _add_moves(self, words: list[str], line: Line) -> None:
        self._moves.add(words, line)
        self._may_begin_board &= not words


def _agreeing(pictured: list[Written], spellings: list[list[Written]]) -> list[Written]:
    """The moves between a solver's boards, then any that it wrote after the last of them."""

    def differences(written: list[Written]) -> list[Written]:
        pairs = zip(written, pictured, strict=False)
        return [ours for ours, shown in pairs if ours.move[:2] != shown.move[:2]]

    written = min(spellings, key=lambda each: len(differences(each)))
    for move, line in differences(written):
        raise BadInput("bad_solution", f"Line {line}: {move[:2]} does not lead to the next board.")
    return pictured + written[len(pictured) :]
