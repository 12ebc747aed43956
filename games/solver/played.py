"""A move with the positions before and after it, and what it does to the free space."""

from collections.abc import Iterable

from msgspec import Struct

from games.rules.board import CELL_INDEX, COLUMN_INDEX, HOME, Board, run_limit
from games.rules.cards import DECK, IS_RED, RANK, STACKS_ON, SUIT, Card
from games.rules.moves import Step, apply, resolve
from games.rules.notation import parse_move


class Played(Struct, frozen=True):
    before: Board
    step: Step
    after: Board

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.before.pile(self.step.source)[-self.step.count :]

    @property
    def card(self) -> Card:
        """The card that moves, or the head of the run."""
        return self.cards[0]

    @property
    def onto(self) -> Card | None:
        pile = self.before.pile(self.step.target) if self.step.target in COLUMN_INDEX else ()
        return pile[-1] if pile else None

    @property
    def left(self) -> tuple[Card, ...]:
        """The cards that stay behind in the source."""
        return self.after.pile(self.step.source)

    @property
    def goes_home(self) -> bool:
        return self.step.target == HOME

    @property
    def goes_to_cell(self) -> bool:
        return self.step.target in CELL_INDEX

    @property
    def spends_cell(self) -> bool:
        return free_cells(self.after) < free_cells(self.before)

    @property
    def frees_cell(self) -> bool:
        return free_cells(self.after) > free_cells(self.before)

    @property
    def spends_column(self) -> bool:
        return empty_columns(self.after) < empty_columns(self.before)

    @property
    def empties_column(self) -> bool:
        return empty_columns(self.after) > empty_columns(self.before)


def replayed(board: Board, moves: Iterable[str]) -> list[Played]:
    played = []
    for move in moves:
        step = resolve(board, parse_move(move))
        played.append(Played(board, step, board := apply(board, step)))
    return played


def free_cells(board: Board) -> int:
    return board.cells.count(None)


def empty_columns(board: Board) -> int:
    return board.columns.count(())


def limit_of(board: Board) -> int:
    """Returns the longest run that can move onto a card."""
    return run_limit(free_cells(board), empty_columns(board))


def could_go_on(board: Board, card: Card) -> list[Card]:
    """Returns the cards, not yet home, that may be put on `card`."""
    fitting = (each for each in DECK if card in STACKS_ON[each])
    return [each for each in fitting if board.foundations[SUIT[each]] < RANK[each]]


def other_colour(card: Card) -> str:
    return "black" if IS_RED[card] else "red"
