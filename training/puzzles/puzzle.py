"""What a puzzle is made of, and the themes that it can have."""

from typing import NamedTuple

from msgspec import Struct

from games.domain.judging import Judgements
from games.rules.board import Board


class Theme(NamedTuple):
    title: str
    idea: str


THEMES = {
    "last-cell": Theme("The last cell", "Only one cell is free. Spend it well, or keep it."),
    "empty-a-column": Theme("Emptying a column", "Clearing a column makes the room you need."),
    "spend-a-column": Theme("Spending a column", "Choose well what goes into the empty column."),
    "too-early-home": Theme("Home too early", "A card that can go home is still needed."),
    "dig-out": Theme("Digging out", "Reach the buried card while you have the room."),
    "wrong-parent": Theme("The wrong parent", "A card fits in two places, and one of them loses."),
    "run-limit": Theme("The run limit", "Move the run while you have room to."),
}


class Puzzle(Struct, frozen=True):
    """`id` is letters and digits, at most 16. `solution` is a whole winning line."""

    id: str
    board: Board
    theme: str
    rating: int
    solution: list[str]
    judgements: Judgements
