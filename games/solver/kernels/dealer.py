"""Writes a numbered deal as text, several times as fast as Python deals it."""

from typing import Any

import numpy as np

from games.rules import deals
from games.rules.cards import DECK
from games.solver.kernels.jit import Record, inline
from games.solver.kernels.records import COLUMNS
from games.solver.kernels.text import SPACE

_LETTERS = np.frombuffer("".join(DECK).encode(), np.uint8)
_shuffle = inline(deals.shuffle)


@inline
def write_columns(space: Record, deck: Any, number: int) -> int:
    """Writes the deal with no cells as `read_board` reads it, and returns the text's length."""
    for card in range(len(deck)):
        deck[card] = card
    _shuffle(number, deck)
    at = 0
    for column in range(COLUMNS):
        for place in range(len(deck) - 1 - column, -1, -COLUMNS):
            space.text[at] = _LETTERS[2 * deck[place]]
            space.text[at + 1] = _LETTERS[2 * deck[place] + 1]
            at += 2
        space.text[at] = SPACE
        at += 1
    return at
