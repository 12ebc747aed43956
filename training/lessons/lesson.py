"""What a lesson is made of. The browser plays it; nothing here makes a game."""

from typing import Any

from msgspec import Struct, to_builtins

from games.formats.paste import read_board
from games.rules.board import Board
from games.rules.cards import Card
from games.rules.deals import deal
from games.rules.moves import play

UNDO = "undo"


class Goal(Struct, frozen=True):
    """What a position must have for the task to be done, whichever moves led to it."""

    home: tuple[Card, ...] = ()
    stacked: tuple[tuple[Card, Card], ...] = ()  # a card, and the card that it lies on
    cards_home: int = 0  # of any suits
    empty_cells: int = 0
    empty_columns: int = 0
    spare_cells: int = 0  # cells that must stay empty all the way


class FromDeal(Struct, frozen=True):
    """A real position: a numbered deal, and the moves that reach it.

    A lesson on a real position is done only if the solver can still win from the goal.
    """

    number: int
    moves: str = ""
    cells: int = 4

    @property
    def move_count(self) -> int:
        return len(self.moves.split())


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
    position: str | FromDeal
    opening: tuple[str, ...] = ()  # moves already made, for the player to undo
    goal: Goal
    solution: tuple[tuple[str, str], ...]  # a move or UNDO, and the reason for it
    reminder: str  # follows the rulebook's words for a refused move
    detours: dict[str, str] = {}  # a tempting move from `position`, and words for where it leads
    praise: str
    theme: str = ""  # the key of the puzzles that practise the idea

    @property
    def source(self) -> FromDeal | None:
        return self.position if isinstance(self.position, FromDeal) else None

    @property
    def layout(self) -> Board:
        if isinstance(self.position, str):
            return read_board(self.position)
        return play(deal(self.position.number, self.position.cells), self.position.moves.split())

    def as_json(self) -> dict[str, Any]:
        return {
            **to_builtins(self),
            "position": self.layout.as_json(),
            "is_real": bool(self.source),
        }


class Course(Struct, frozen=True, kw_only=True):
    key: str  # its anchor on the list of lessons
    title: str
    summary: str
    lessons: tuple[Lesson, ...]
