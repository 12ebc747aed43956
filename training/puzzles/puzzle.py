"""What a puzzle is made of, and the themes that it can have."""

from typing import NamedTuple

from msgspec import Struct

from games.domain.judging import Judgements
from games.rules.board import Board


class Theme(NamedTuple):
    title: str
    idea: str


# `making/themes.py` has the rule that makes each theme true of a puzzle.
THEMES = {
    "last-cell": Theme("The last cell", "Only one cell is free. Spend it well, or keep it."),
    "free-a-cell": Theme("Freeing a cell", "Every cell is full. Win one back."),
    "empty-a-column": Theme("Emptying a column", "Clearing a column makes the room you need."),
    "spend-a-column": Theme("Spending a column", "Choose well what goes into the empty column."),
    "too-early-home": Theme("Home too early", "A card that can go home is still needed."),
    "dig-out": Theme("Digging out", "Reach the buried card while you have the room."),
    "false-fit": Theme("The false fit", "A card fits on another, and putting it there loses."),
    "run-limit": Theme("The run limit", "A run needs all the room that you have."),
    "look-ahead": Theme("Looking ahead", "Some moves lose. See where each leads before you play."),
}


class Puzzle(Struct, frozen=True):
    """`id` is letters and digits, at most 16. `solution` is a whole winning line."""

    id: str
    board: Board
    theme: str
    rating: int
    solution: list[str]
    judgements: Judgements
