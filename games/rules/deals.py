"""Microsoft's numbered deals, with the FreeCell Pro extension."""

import re
import unicodedata

from games.rules.board import COLUMNS, Board, Column
from games.rules.cards import DECK, Card
from games.rules.errors import BadInput, shortened

LAST_DEAL = 2**33 - 1

_FIXED_LAYOUTS: dict[int, tuple[Column, ...]] = {
    number: tuple(tuple(rank + suit for rank in ranks) for ranks in halves for suit in suits)
    for number, halves, suits in [
        (-1, ("A3579JK", "QT8642"), "CDHS"),
        (-2, ("AKQJT98", "765432"), "SHDC"),
    ]
}

# Digits, plain or in threes around one kind of separator, so that "6.17" is not read as 617.
_NUMBER = re.compile(r"#?\s*(-?)(\d{1,12}|\d{1,3}([,. '’_])\d{3}(?:\3\d{3}){0,2})", re.ASCII)


def parse_deal_number(typed: str | int) -> int:
    """
    >>> [parse_deal_number(text) for text in ("#617", " 617 ", "1,000,000", "1 000 000", "-1")]
    [617, 617, 1000000, 1000000, -1]
    """
    text = unicodedata.normalize("NFKC", str(typed)).replace("\N{MINUS SIGN}", "-").strip()
    if match := _NUMBER.fullmatch(text):
        number = int(match[1] + re.sub(r"\D", "", match[2]))
        if 1 <= number <= LAST_DEAL or number in _FIXED_LAYOUTS:
            return number
    raise BadInput(
        "bad_deal",
        f"“{shortened(text)}” is not a deal. Deals run from 1 to {LAST_DEAL:,}, plus -1 and -2.",
    )


def deal(number: int, cells: int = 4) -> Board:
    """
    >>> [column[0] for column in deal(617).columns]
    ['7D', 'AD', '5C', '3S', '5S', '8C', '2D', 'AH']
    """
    if number in _FIXED_LAYOUTS:
        return Board(_FIXED_LAYOUTS[number], (None,) * cells)
    cards = _shuffled(number)
    columns = tuple(tuple(cards[index :: len(COLUMNS)]) for index in range(len(COLUMNS)))
    return Board(columns, (None,) * cells)


def _shuffled(number: int) -> list[Card]:
    deck, dealt = list(DECK), []
    seed = number & 0xFFFFFFFF
    while deck:
        seed = (seed * 214013 + 2531011) & 0xFFFFFFFF
        if number < 2**31:
            draw = (seed >> 16) & 0x7FFF
        elif number < 2**32:
            draw = (seed >> 16) | 0x8000
        else:
            draw = (seed >> 16) + 1
        index = draw % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return dealt
