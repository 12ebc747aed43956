"""A board as text: Freecell Solver's form, and the others that people paste."""

import re
from collections import Counter
from collections.abc import Sequence

from games.formats.columns import PICTURE_PITCH, card_in, cards_in, columns_of, pictured_columns
from games.formats.lines import Kind, Line, is_placeholder, words_of
from games.rules.board import CELLS, Board
from games.rules.cards import DECK, RANK, RANKS, SUITS, Card
from games.rules.errors import shortened

MOST_BOARD_LINES = 40

_FOUNDATION = re.compile(r"([CDHS])-([0A2-9TJQK])|([A2-9TJQK])([CDHS])")
# Freecell Solver prints each cell four characters wide, and an empty one as spaces.
_SPACED_CELLS = re.compile(r"(?: {4}| [ 1]\w\w)+")


def write_board(board: Board) -> str:
    heights = zip(SUITS, board.foundations, strict=True)
    lines = [
        "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[height]}" for suit, height in heights),
        "Freecells: " + " ".join(card or "-" for card in board.cells),
        *(" ".join([":", *column]) for column in board.columns),
    ]
    return "".join(line.rstrip() + "\n" for line in lines)


class WrittenBoard:
    """The lines of one board, as they are read. Every method may raise `BadInput`."""

    def __init__(self, first: Line) -> None:
        self.first = first
        self.cells_shown: int | None = None  # how many cells it has, if it says
        self._lines: list[Line] = []
        self._piles: list[tuple[Card, ...]] = []
        self._held: list[Card | None] = []
        self._foundations = [0] * len(SUITS)
        self._headings: set[Kind] = set()

    @property
    def is_whole(self) -> bool:
        held = sum(map(bool, self._held))
        return sum(map(len, self._piles)) + held + sum(self._foundations) >= len(DECK)

    def add(self, line: Line) -> None:
        if line.kind in self._headings:
            raise line.refusal("bad_board", "This board has such a line already.")
        if line.kind == Kind.FOUNDATIONS:
            self._foundations = _foundations(line.text.partition(":")[2], line)
        elif line.kind == Kind.CELLS:
            self._read_cells(line.text.partition(":")[2], line)
        elif line.kind == Kind.PICTURE_TOP:
            start = line.text.upper().index("H-")
            self._held = _spaced(line.text[:start].rstrip(), line)
            self._foundations = _foundations(line.text[start:], line)
        elif line.kind == Kind.CELL_RULER:
            self.cells_shown = line.text.count("---") if self._is_picture else self.cells_shown
            return
        else:
            if len(self._lines) == MOST_BOARD_LINES:
                raise line.refusal("bad_board", f"A board has at most {MOST_BOARD_LINES} lines.")
            self._lines.append(line)
            self._piles.append(cards_in(line))
            return
        self._headings.add(line.kind)

    def board(self, cells: int) -> Board:
        if any(self._held[cells:]):
            cause = f"There is a card in a cell that a game with {cells} cells does not have."
            raise self.first.refusal("bad_board", cause)
        held = tuple([*self._held, *[None] * cells][:cells])
        unsorted = Board(tuple(self._piles), held, tuple(self._foundations))
        if fault := deck_fault(unsorted.all_cards()):
            raise self._line_with_a_repeat().refusal("bad_board", fault)
        if not self._lines:
            return Board(((),) * 8, held, unsorted.foundations)
        read = pictured_columns if self._is_picture else columns_of
        return Board(read(self._lines, self._piles), held, unsorted.foundations)

    def _line_with_a_repeat(self) -> Line:
        """The first that has a card already seen, or else the board's first."""
        seen = [card for card in self._held if card]
        for line, pile in zip(self._lines, self._piles, strict=True):
            seen += pile
            if len(set(seen)) < len(seen):
                return line
        return self.first

    @property
    def _is_picture(self) -> bool:
        return Kind.PICTURE_TOP in self._headings

    def _read_cells(self, text: str, line: Line) -> None:
        """Cards alone may be only those that are held, but an empty last cell shows them all."""
        if len(text) % PICTURE_PITCH == 0 and _SPACED_CELLS.fullmatch(text):
            self._held = _spaced(text, line)
            is_complete = not self._held[-1]
        else:
            words = words_of(text)
            self._held = [None if is_placeholder(word) else card_in(word, line) for word in words]
            is_complete = len(words) > 1 and not self._held[-1]
        if is_complete:
            self.cells_shown = min(len(self._held), len(CELLS))


def deck_fault(cards: Sequence[Card]) -> str | None:
    if len(cards) == len(set(cards) & RANK.keys()) == len(DECK):
        return None
    counts = Counter(cards)
    faults = {
        "Missing": [card for card in DECK if not counts[card]],
        "Repeated": [card for card in DECK if counts[card] > 1],
        "Unknown": [shortened(card) for card in counts if card not in RANK][: len(DECK)],
    }
    sentences = [f"{fault}: {' '.join(some)}." for fault, some in faults.items() if some]
    return " ".join(["That is not one whole deck.", *sentences])


def _spaced(text: str, line: Line) -> list[Card | None]:
    fields = (text[at : at + PICTURE_PITCH].strip() for at in range(0, len(text), PICTURE_PITCH))
    return [card_in(field, line) if field else None for field in fields]


def _foundations(text: str, line: Line) -> list[int]:
    heights = [0] * len(SUITS)
    for word in words_of(text):
        if match := _FOUNDATION.fullmatch(word.upper().replace("10", "T")):
            heights[SUITS.index(match[1] or match[4])] = RANKS.find(match[2] or match[3]) + 1
        elif not is_placeholder(word):
            cause = f"“{shortened(word)}” is not a foundation, such as H-5 or C-0."
            raise line.refusal("bad_board", cause)
    return heights
