"""What a lesson is made of. The browser plays it; nothing here makes a game."""

from typing import Any

from msgspec import Struct, to_builtins

from games.formats.paste import read_board
from games.rules.cards import Card

UNDO = "undo"


class Goal(Struct, frozen=True):
    """What a position must have for the task to be done, whichever moves led to it."""

    home: tuple[Card, ...] = ()
    stacked: tuple[tuple[Card, Card], ...] = ()  # a card, and the card that it lies on
    empty_cells: int = 0


class Lesson(Struct, frozen=True, kw_only=True):
    """One task on one position.

    Only `scene`, the solution's reasons and `detours` may say where cards are.
    Each of those belongs to one position and is shown nowhere else. The other texts can be on the
    page at any position, and `praise` at any that meets the goal.
    """

    slug: str
    title: str
    teaching: str
    scene: str = ""  # describes the position where the player starts
    task: str
    position: str
    opening: tuple[str, ...] = ()  # moves already made, for the player to undo
    goal: Goal
    solution: tuple[tuple[str, str], ...]  # a move or UNDO, and the reason for it
    reminder: str  # follows the rulebook's words for a refused move
    detours: dict[str, str] = {}  # a tempting move from `position`, and words for where it leads
    praise: str

    def as_json(self) -> dict[str, Any]:
        return {**to_builtins(self), "position": read_board(self.position).as_json()}
