"""A position: eight columns, the cells and the four foundations."""

from hashlib import blake2b
from typing import Any, TypeAlias

from msgspec import Struct

from games.rules.cards import DECK, KING, RANK, STACKS_ON, SUIT, SUITS, Card

COLUMNS = "12345678"
CELLS = "abcd"
HOME = "h"

COLUMN_INDEX = {name: index for index, name in enumerate(COLUMNS)}
CELL_INDEX = {name: index for index, name in enumerate(CELLS)}

Column: TypeAlias = tuple[Card, ...]


class Board(Struct, frozen=True, gc=False):
    columns: tuple[Column, ...]  # exposed card last
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # heights, in the order of SUITS

    @property
    def is_won(self) -> bool:
        return min(self.foundations) == KING

    def pile(self, name: str) -> Column:
        """The cards of a column or a cell."""
        if name in COLUMN_INDEX:
            return self.columns[COLUMN_INDEX[name]]
        card = self.cells[CELL_INDEX[name]]
        return (card,) if card else ()

    def exposed(self) -> list[tuple[str, Card]]:
        """Each card that nothing covers, with its pile: columns first, then cells."""
        tops = [
            (name, cards[-1]) for name, cards in zip(COLUMNS, self.columns, strict=True) if cards
        ]
        return tops + [(name, card) for name, card in zip(CELLS, self.cells, strict=False) if card]

    def is_next_home(self, card: Card) -> bool:
        return self.foundations[SUIT[card]] == RANK[card] - 1

    def all_cards(self) -> list[Card]:
        """Wherever they lie, home too."""
        current = [card for pile in (*self.columns, self.cells) for card in pile if card]
        return current + [card for card in DECK if RANK[card] <= self.foundations[SUIT[card]]]

    def in_standard_order(self) -> "Board":
        """Equal for two positions that differ only in which cell or column holds what."""
        cells = sorted(self.cells, key=lambda card: card or "")
        return Board(tuple(sorted(self.columns)), tuple(cells), self.foundations)

    def fingerprint(self) -> int:
        """Names a layout with its number of cells, whether it came as a number or as text."""
        ordered = self.in_standard_order()
        text = "/".join([*map("".join, ordered.columns), *(card or "-" for card in ordered.cells)])
        return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)

    def as_json(self) -> dict[str, Any]:
        return {
            "columns": self.columns,
            "cells": self.cells,
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
        }


def top_run(cards: Column) -> int:
    """How many cards at the exposed end run down in alternating colours."""
    length = min(1, len(cards))
    while length < len(cards) and cards[-length - 1] in STACKS_ON[cards[-length]]:
        length += 1
    return length


def run_limit(empty_cells: int, empty_columns: int) -> int:
    """
    The longest run that moves at once. An empty destination is not among `empty_columns`.

    >>> run_limit(empty_cells=1, empty_columns=2)
    8
    """
    return (empty_cells + 1) << empty_columns
