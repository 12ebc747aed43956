"""Lists the moves from a position, much faster than `legal_steps`, which tries every pair of piles.

Moves that differ only in which empty cell or column they use are listed once.
"""

from collections.abc import Iterator
from functools import reduce

from msgspec import Struct

from games.rules.automatic import auto_play
from games.rules.board import CELLS, COLUMN_INDEX, COLUMNS, HOME, Board, run_limit, top_run
from games.rules.cards import STACKS_ON
from games.rules.moves import Step, apply
from games.rules.notation import spell


class Option(Struct, frozen=True, gc=False):
    """A move, and the position after it once the safe cards have gone home."""

    step: Step
    board: Board
    position: Board  # `board` in standard order
    is_reversible: bool


def settled(board: Board) -> Board:
    """The board once its safe cards have gone home."""
    return reduce(apply, auto_play(board), board)


def room(board: Board) -> int:
    """How many cells and columns are free."""
    return board.cells.count(None) + board.columns.count(())


def options(board: Board) -> list[Option]:
    """One move for each other position that a move can reach from a settled board."""
    found: dict[Board, Option] = {}
    for step in distinct_steps(board):
        after = apply(board, step)
        # On a settled board, only a card going home or one that is uncovered can start auto-play.
        left = after.pile(step.source)
        if step.target == HOME or (left and after.is_next_home(left[-1])):
            after = settled(after)
        position = after.in_standard_order()
        is_reversible = after.foundations == board.foundations and _could_return(board, step)
        found.setdefault(position, Option(step, after, position, is_reversible))
    found.pop(board.in_standard_order(), None)
    return list(found.values())


def distinct_steps(board: Board) -> Iterator[Step]:
    free_cells, empty_columns = board.cells.count(None), board.columns.count(())
    limit = run_limit(free_cells, empty_columns)
    exposed = board.exposed()
    column_of = {card: pile for pile, card in exposed if pile in COLUMN_INDEX}
    for source, top in exposed:
        cards = board.pile(source)
        if board.is_next_home(top):
            yield Step(source + HOME)
        for count in range(1, min(top_run(cards), limit) + 1):
            for parent in STACKS_ON[cards[-count]]:
                if parent in column_of:
                    yield Step(source + column_of[parent], count)
            if empty_columns and count <= limit // 2:
                yield Step(spell(source, COLUMNS[board.columns.index(())], count), count)
        if free_cells and source in COLUMN_INDEX:
            yield Step(source + CELLS[board.cells.index(None)])


def _could_return(board: Board, step: Step) -> bool:
    """Cards can always go back, unless they lay on a card that they do not stack on."""
    cards = board.pile(step.source)
    return step.count == len(cards) or cards[-step.count - 1] in STACKS_ON[cards[-step.count]]
