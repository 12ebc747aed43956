"""Sorts the lines of a paste into kinds, by what each one says on its own."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from games.rules.errors import BadInput

# Lines with anything on them. A solver's boards fill about ten for each move.
MOST_LINES = 50_000
# Room for the longest solution, with a number before each move.
LONGEST_LINE = 150_000
# Room for a whole deck on one line, in a wide spreadsheet.
LONGEST_BOARD_LINE = 400

CARD = re.compile(r"(?:10|[A2-9TJQK])[CDHS]", re.IGNORECASE | re.ASCII)
SEPARATORS = ",;|\t"

# Suit symbols become letters. Quotes and the marks that choose a symbol's style are dropped.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤\xa0\u202f\u2009", "CDHSCDHS   ", '\ufe0e\ufe0f\ufeff\u200b"')
# What a terminal's colours leave in saved output.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")
_WORD = re.compile(rf"[^\s{SEPARATORS}]+")
_CARDS = re.compile(rf"'?(?:{CARD.pattern})+'?", CARD.flags)
# Ranks and suits that no move is written with.
_SURELY_A_CARD = re.compile(r"[09TJQKS]", CARD.flags)
_PLACEHOLDER = re.compile(r"[-._]{1,3}")


class Kind(Enum):
    REMARK = auto()  # something that a solver is known to print, a ruler, or a forum's code fence
    NO_SOLUTION = auto()
    DIVIDER = auto()  # between one of a solver's boards and the next
    SOLVER_MOVE = auto()
    FOUNDATIONS = auto()
    CELLS = auto()
    PICTURE_TOP = auto()  # a solver's cells and foundations, above its board in rows
    CELL_RULER = auto()
    CARDS = auto()
    CARDS_OR_MOVES = auto()  # such as `3c 4d 5h`
    TEXT = auto()  # a title, moves, or a mistake


CODE_FENCE = r"```\w*"
_KNOWN_FORMS = {
    Kind.DIVIDER: r"={20}|(?:-=){11}-",
    Kind.SOLVER_MOVE: r"move(?::| (?:a|\d+) cards? from) .*",
    Kind.NO_SOLUTION: r"i could not solve.*|iterations count exceeded.*"
    r"|(?:deal \S+|board)(?: with \d cells?)? (?:unsolvable|unknown): .*",
    Kind.REMARK: r"this game is solve?able\.?|total number of states checked is \d+\.?"
    r"|this scan generated \d+ states\.?|reading the board from the standard input\."
    r"|please refer to the documentation .*|https?://fc-solve\S*|to cancel this message .*"
    rf"|--(?: +--){{7}}|-{{4,}}|{CODE_FENCE}"
    rf"|1[ {SEPARATORS}]+2[ {SEPARATORS}]+3[ 4-7{SEPARATORS}]+8",
    Kind.CELL_RULER: r"---(?: ---){0,3}",
    Kind.FOUNDATIONS: r"found(?:ation)?s? ?:.*",
    Kind.CELLS: r"(?:free ?cells?|cells|fc) ?:(?! ?[0-4]$).*",
    Kind.PICTURE_TOP: r"[\w ]{0,40}H-\w\w? C-\w\w? D-\w\w? S-\w\w?",
    Kind.CARDS: r":.*|-",
}
_KNOWN = re.compile(
    "|".join(f"(?P<{kind.name}>{form})" for kind, form in _KNOWN_FORMS.items()), CARD.flags
)


class Line(NamedTuple):
    number: int
    text: str
    kind: Kind

    def refusal(self, reason: str, cause: str) -> BadInput:
        return BadInput(reason, f"Line {self.number}: {cause}")


def lines_of(text: str) -> Iterator[Line]:
    """Those with anything on them, each with its number in the text as pasted."""
    filled = 0
    plain = _COLOUR_CODE.sub("", text).translate(_PLAIN)
    for number, line in enumerate(plain.splitlines(), start=1):
        if not (line and _WORD.search(line)):
            continue
        filled += 1
        if filled > MOST_LINES:
            raise BadInput("bad_import", f"A paste may have at most {MOST_LINES:,} lines of text.")
        if len(line) > LONGEST_LINE:
            raise BadInput("bad_import", f"Line {number} has over {LONGEST_LINE:,} characters.")
        short = line.strip(f" {SEPARATORS}")
        yield Line(number, line, _kind_of(short) if len(short) <= LONGEST_BOARD_LINE else Kind.TEXT)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def is_cards(word: str) -> bool:
    return bool(_CARDS.fullmatch(word))


def is_placeholder(word: str) -> bool:
    """It stands for no card, as in a row with a gap."""
    return bool(_PLACEHOLDER.fullmatch(word))


@lru_cache(1024)  # a solver's boards repeat most of their lines
def _kind_of(text: str) -> Kind:
    if known := _KNOWN.fullmatch(text):
        return Kind[known.lastgroup or ""]
    words = [word for word in words_of(text) if not is_placeholder(word)]
    cards = [word for word in words if is_cards(word)]
    if not _SURELY_A_CARD.search("".join(cards)):
        return Kind.CARDS_OR_MOVES if cards and cards == words else Kind.TEXT
    # A line that is mostly cards is a board's, so that its one mistake is named as a card's.
    return Kind.CARDS if 2 * len(cards) > len(words) else Kind.TEXT
