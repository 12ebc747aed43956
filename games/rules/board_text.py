"""Boards as text: Freecell Solver's form, and the others that people paste."""

import re
from collections import Counter

from more_itertools import padded

from games.rules.board import CELLS, COLUMNS, Board, Column
from games.rules.cards import DECK, RANK, RANKS, SUITS, Card
from games.rules.errors import BadInput, shortened

LONGEST_TEXT = 20_000

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f\ufeff\"'")
_CARDS = re.compile(r"(?:[A2-9TJQK][CDHS])+")
_SEPARATORS = re.compile(r"[\s,;|]+")
_HEADING = re.compile(r"(?:(FOUND(?:ATION)?S?)|FREE ?CELLS?|CELLS|FC)\s*:(.*)")
_FOUNDATION = re.compile(r"([CDHS])-([0A2-9TJQK])|([A2-9TJQK])([CDHS])")
_SPACED_CELLS = re.compile(r"Freecells:((?: {4}| [ 1]\w\w)+) *")
_ROWS_ON_SCREEN = [8, 8, 8, 8, 8, 8, 4]


def write_board(board: Board) -> str:
    heights = zip(SUITS, board.foundations, strict=True)
    lines = [
        "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[height]}" for suit, height in heights),
        "Freecells: " + " ".join(card or "-" for card in board.cells),
        *(" ".join([":", *column]) for column in board.columns),
    ]
    return "".join(line.rstrip() + "\n" for line in lines)


def read_board(text: str, cells: int = len(CELLS)) -> Board:
    """Raises `BadInput`, naming the line or the cards at fault."""
    if len(text) > LONGEST_TEXT:
        raise _bad(f"A board is at most {LONGEST_TEXT:,} characters long.")
    piles: list[Column | None] = []  # None for a blank line
    held: list[Card | None] = []
    foundations = [0] * len(SUITS)
    for number, typed in enumerate(text.splitlines(), start=1):
        line = _cleaned(typed)
        if heading := _HEADING.fullmatch(line):
            if heading[1]:
                foundations = _read_foundations(heading[2], number)
            else:
                held = [None if word == "-" else _card(word, number) for word in _words(heading[2])]
        elif line in (":", "-"):
            piles.append(())
        elif not line:
            piles += [None] if piles else []
        elif piles or not is_title(line):
            piles.append(_read_cards(line.removeprefix(":"), number))
    board = Board(_columns(piles), _cells(held, cells), tuple(foundations))
    _check_deck(board)
    return board


def _with_dashes(line: str) -> str:
    """Freecell Solver prints each cell four characters wide, and an empty one as spaces."""
    if match := _SPACED_CELLS.fullmatch(line):
        return "FC: " + " ".join(cell.strip() or "-" for cell in re.findall("....", match[1]))
    return line


def _words(line: str) -> list[str]:
    return [word for word in _SEPARATORS.split(line) if word]


def _cleaned(line: str) -> str:
    return _with_dashes(line).upper().translate(_SYMBOLS).replace("10", "T").strip(" \t\xa0,;|")


def is_title(line: str) -> bool:
    """Most of its words are not cards."""
    words = _words(_cleaned(line).removeprefix(":"))
    return 2 * sum(bool(_CARDS.fullmatch(word)) for word in words) < len(words)


def _read_cards(line: str, number: int) -> Column:
    cards = []
    for word in _words(line):
        pairs = re.findall("..", word) if _CARDS.fullmatch(word) else [word]
        cards += [_card(pair, number) for pair in pairs]
    return tuple(cards)


def _card(word: str, number: int) -> Card:
    if word not in RANK:
        raise _bad(f"Line {number}: “{shortened(word)}” is not a card. Write them as AS, 7H or TD.")
    return word


def _read_foundations(line: str, number: int) -> list[int]:
    heights = [0] * len(SUITS)
    for word in _words(line):
        if match := _FOUNDATION.fullmatch(word):
            heights[SUITS.index(match[1] or match[4])] = RANKS.find(match[2] or match[3]) + 1
        elif word != "-":
            raise _bad(
                f"Line {number}: “{shortened(word)}” is not a foundation, such as H-5 or C-0."
            )
    return heights


def _columns(piles: list[Column | None]) -> tuple[Column, ...]:
    while piles and piles[-1] is None:
        piles.pop()
    filled = [pile for pile in piles if pile is not None]
    if [len(pile) for pile in filled] == _ROWS_ON_SCREEN:
        return tuple(
            tuple(row[index] for row in filled if index < len(row)) for index in range(len(COLUMNS))
        )
    if len(filled) > len(COLUMNS):
        raise _bad(f"There are {len(filled)} lines of cards, but a board has 8 columns.")
    # Blank lines are empty columns only where that makes exactly eight.
    columns = [pile or () for pile in piles] if len(piles) == len(COLUMNS) else filled
    return tuple(padded(columns, (), len(COLUMNS)))


def _cells(held: list[Card | None], cells: int) -> tuple[Card | None, ...]:
    if any(held[cells:]):
        raise _bad(f"There is a card in a cell that a game with {cells} cells does not have.")
    return tuple(padded(held[:cells], None, cells))


def _check_deck(board: Board) -> None:
    counts = Counter(board.all_cards())
    if not counts:
        raise _bad("There are no cards. Give one column a line, such as: JD KD 2S 4C.")
    faults = {
        "Missing": [card for card in DECK if not counts[card]],
        "Repeated": [card for card in DECK if counts[card] > 1],
    }
    if sentences := [f"{fault}: {' '.join(cards)}." for fault, cards in faults.items() if cards]:
        raise _bad(" ".join(["That is not one whole deck.", *sentences]))


def _bad(message: str) -> BadInput:
    return BadInput("bad_board", message)
