"""Microsoft's numbered deals, with the FreeCell Pro extension."""

import re
import unicodedata
from collections.abc import MutableSequence, Sequence
from typing import TypeVar

from games.rules.board import COLUMNS, Board, Column
from games.rules.cards import DECK, Card
from games.rules.errors import BadInput, shortened

T = TypeVar("T")

LAST_DEAL = 2**33 - 1
# The last of the numbers that people read out, and that other programs know.
LAST_COMMON_DEAL = 1_000_000
DEALT_LENGTHS = 7, 7, 7, 7, 6, 6, 6, 6
LONGEST_TYPED = 40

_MULTIPLIER, _INCREMENT = 214013, 2531011

FIXED_LAYOUTS: dict[int, tuple[Column, ...]] = {
    number: tuple(tuple(rank + suit for rank in ranks) for ranks in halves for suit in suits)
    for number, halves, suits in [
        (-1, ("A3579JK", "QT8642"), "CDHS"),
        (-2, ("AKQJT98", "765432"), "SHDC"),
    ]
}

# Digits, plain or in threes around one kind of separator, so that "6.17" is not read as 617.
_NUMBER = re.compile(r"#?\s{0,9}(-?)(\d{1,12}|\d{1,3}([,. '’_])\d{3}(?:\3\d{3}){0,2})", re.ASCII)
_NOT_A_DEAL = f"“{{text}}” is not a deal. Deals run from 1 to {LAST_DEAL:,}, plus -1 and -2."


def parse_deal_number(typed: str | int) -> int:
    """
    >>> [parse_deal_number(text) for text in ("#617", " 617 ", "1,000,000", "1 000 000", "-1")]
    [617, 617, 1000000, 1000000, -1]
    """
    # Cut first, since normalising a long run of accents takes quadratic time.
    text = unicodedata.normalize("NFKC", str(typed).strip()[:LONGEST_TYPED])
    text = text.replace("\N{MINUS SIGN}", "-")
    if match := _NUMBER.fullmatch(text):
        number = int(match[1] + re.sub(r"\D", "", match[2]))
        if 1 <= number <= LAST_DEAL or number in FIXED_LAYOUTS:
            return number
    raise BadInput("bad_deal", _NOT_A_DEAL.format(text=shortened(text)))


def deal_number_rule() -> dict[str, object]:
    """What `parse_deal_number` goes by, so that a browser with no server reads a number alike."""
    return {
        "pattern": _NUMBER.pattern,
        "longest": LONGEST_TYPED,
        "last": LAST_DEAL,
        "others": list(FIXED_LAYOUTS),
        "refusal": _NOT_A_DEAL,
    }


def deal(number: int, cells: int = 4) -> Board:
    """
    >>> [column[0] for column in deal(617).columns]
    ['7D', 'AD', '5C', '3S', '5S', '8C', '2D', 'AH']
    """
    if number in FIXED_LAYOUTS:
        return Board(FIXED_LAYOUTS[number], (None,) * cells)
    deck = list(DECK)
    shuffle(number, deck)
    return Board(as_dealt(deck[::-1]), (None,) * cells)


def as_dealt(cards: Sequence[Card]) -> tuple[Column, ...]:
    """The columns that these cards make when they are dealt from left to right."""
    return tuple(tuple(cards[index :: len(COLUMNS)]) for index in range(len(COLUMNS)))


def number_of(columns: tuple[Column, ...]) -> int | None:
    """Which of the common deals has these columns, if any.

    >>> number_of(deal(617).columns), number_of(deal(LAST_DEAL).columns)
    (617, None)
    """
    first, second = (DECK.index(column[0]) for column in columns[:2])
    second = first if second == len(DECK) - 1 else second  # the last card took the first's place
    # The first draw is bits 16 to 30 of the first seed. Few seeds give it, and fewer have a number.
    for wrap in range(0, LAST_COMMON_DEAL * _MULTIPLIER + _INCREMENT, 2**31):
        for lowest in range(wrap + (first << 16), wrap + 2**31, len(DECK) << 16):
            number = -((_INCREMENT - lowest) // _MULTIPLIER)
            seed = number * _MULTIPLIER + _INCREMENT
            if seed < lowest + 2**16 and 1 <= number <= LAST_COMMON_DEAL:
                draw = (seed * _MULTIPLIER + _INCREMENT) >> 16 & 0x7FFF
                if draw % (len(DECK) - 1) == second and deal(number).columns == columns:
                    return number
    return None


def shuffle(number: int, deck: MutableSequence[T]) -> None:
    """Shuffles the deck in place, leaving the first card to be dealt at its end.

    Numba compiles this function for the browser's solver, so it must keep to what Numba takes.
    """
    seed = number & 0xFFFFFFFF
    for left in range(len(deck), 0, -1):
        seed = (seed * _MULTIPLIER + _INCREMENT) & 0xFFFFFFFF
        if number < 2**31:
            draw = (seed >> 16) & 0x7FFF
        elif number < 2**32:
            draw = (seed >> 16) | 0x8000
        else:
            draw = (seed >> 16) + 1
        index = draw % left
        deck[index], deck[left - 1] = deck[left - 1], deck[index]
