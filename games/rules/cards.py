"""A card is its two-letter name, rank then suit: ``"JD"``."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = len(RANKS)

DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT: dict[Card, int] = {card: SUITS.index(card[1]) for card in DECK}
IS_RED: dict[Card, bool] = {card: card[1] in "DH" for card in DECK}

STACKS_ON: dict[Card, tuple[Card, ...]] = {
    card: tuple(
        onto for onto in DECK if RANK[onto] == RANK[card] + 1 and IS_RED[onto] != IS_RED[card]
    )
    for card in DECK
}

SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)


def card_of(rank: int, suit: int) -> Card:
    return RANKS[rank - 1] + SUITS[suit]


def card_name(card: Card) -> str:
    """
    >>> card_name("JD")
    'jack of diamonds'
    """
    return f"{RANK_NAMES[RANK[card] - 1]} of {SUIT_NAMES[SUIT[card]]}"
