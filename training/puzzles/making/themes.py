"""Finds the themes that are true of a puzzle, from its first position and its way out."""

from collections.abc import Callable

from msgspec import Struct

from games.rules.board import CELL_INDEX, COLUMN_INDEX, HOME, Board, run_limit
from games.rules.moves import Step
from training.puzzles.making.options import Option

BURIED_UNDER = 2
# This theme is true of every puzzle, so only a puzzle with no other gets it.
GENERAL_THEME = "look-ahead"


class Story(Struct, frozen=True):
    start: Board
    losing: list[Step]  # from the start
    way_out: list[Option]  # the moves that solve the puzzle

    def moves(self) -> list[tuple[Board, Step]]:
        """Each move of the way out, with the board that it is made on."""
        boards = [self.start, *(move.board for move in self.way_out)]
        return [(board, move.step) for board, move in zip(boards, self.way_out, strict=False)]


def _too_early_home(story: Story) -> bool:
    return any(step.target == HOME for step in story.losing)


def _spend_a_column(story: Story) -> bool:
    return any(_fills_a_column(story.start, step) for step in story.losing) and any(
        _fills_a_column(board, step) for board, step in story.moves()
    )


def _empty_a_column(story: Story) -> bool:
    return () not in story.start.columns and any(() in move.board.columns for move in story.way_out)


def _dig_out(story: Story) -> bool:
    end = story.way_out[-1].board
    return any(
        story.start.is_next_home(card)
        and not any(card in pile for pile in end.columns)
        and card not in end.cells
        for cards in story.start.columns
        for card in cards[:-BURIED_UNDER]
    )


def _run_limit(story: Story) -> bool:
    def takes_all_the_room(board: Board, step: Step) -> bool:
        spare_columns = board.columns.count(()) - _fills_a_column(board, step)
        return 1 < step.count == run_limit(board.cells.count(None), spare_columns)

    return any(takes_all_the_room(board, step) for board, step in story.moves())


def _false_fit(story: Story) -> bool:
    return any(
        step.target in COLUMN_INDEX and story.start.pile(step.target) for step in story.losing
    )


def _free_a_cell(story: Story) -> bool:
    return None not in story.start.cells and None in story.way_out[-1].board.cells


def _last_cell(story: Story) -> bool:
    return (
        story.start.cells.count(None) == 1
        and () not in story.start.columns
        and any(step.target in CELL_INDEX for step in story.losing)
    )


def _fills_a_column(board: Board, step: Step) -> bool:
    return step.target in COLUMN_INDEX and not board.pile(step.target)


# The rarer and more telling themes come first.
RULES: dict[str, Callable[[Story], bool]] = {
    "too-early-home": _too_early_home,
    "spend-a-column": _spend_a_column,
    "empty-a-column": _empty_a_column,
    "free-a-cell": _free_a_cell,
    "dig-out": _dig_out,
    "run-limit": _run_limit,
    "false-fit": _false_fit,
    "last-cell": _last_cell,
}


def themes_of(story: Story) -> list[str]:
    """Every theme that is true of the puzzle, the most telling first."""
    return [theme for theme, rule in RULES.items() if rule(story)] or [GENERAL_THEME]
