"""The moves from a packed position: the one place where the rules are stated a second time.

Moves that differ only in which empty cell or column they use are given once. Of the ways to
split a run into an empty column, only the useful ones are; the rest take two moves.
"""

from games.solver.kernels.jit import Record, count_bits, inline, lowest_bit
from games.solver.kernels.masks import (
    ALL_CARDS,
    ONE_RANK,
    children,
    lowest,
    next_home,
    parents,
    rank_of,
)
from games.solver.kernels.position import foot_of, pack_move, source_of
from games.solver.kernels.records import CELL, COLUMNS, GROUND, HOME


@inline
def take_survey(layout: Record, node: Record, survey: Record) -> None:
    tops = empties = empty_count = 0
    for index in range(COLUMNS):
        column = node.columns[index]
        tops |= lowest(column)
        empties |= (column == 0) << index
        empty_count += column == 0
        survey.column_of_top[lowest_bit(column)] = index
    survey.tops = tops
    survey.wanted = children(tops)
    survey.empty_cells = layout.cell_count - count_bits(node.cells)
    survey.empty_columns = empty_count
    survey.first_empty = lowest_bit(empties)


@inline
def _add(survey: Record, count: int, card: int, source: int, target: int) -> int:
    survey.moves[count & 127] = pack_move(card, source, target)
    return count + 1


@inline
def _up_to(run: int, length: int) -> int:
    """The cards of a run that have fewer than `length` cards on them."""
    return run & (1 << min((rank_of(lowest_bit(run)) + length) * ONE_RANK, 52)) - 1


@inline
def generate(node: Record, survey: Record) -> int:
    """Fills `survey.moves`, and says with how many."""
    count = 0
    tops, empty_cells, empty_columns = survey.tops, survey.empty_cells, survey.empty_columns

    ready = next_home(node.home) & (tops | node.cells)
    while ready:
        card = lowest_bit(ready)
        count = _add(survey, count, card, source_of(node, card), HOME)
        ready &= ready - 1

    movable = node.cells
    for index in range(COLUMNS):
        movable |= _up_to(node.columns[index], empty_cells + 1 << empty_columns)
    movable &= survey.wanted
    while movable:
        card = lowest_bit(movable)
        source = source_of(node, card)
        targets = parents(1 << card) & tops
        # Of two possible targets the second is always written, and counted only if it exists.
        count = _add(survey, count, card, source, survey.column_of_top[lowest_bit(targets)])
        targets &= targets - 1
        _add(survey, count, card, source, survey.column_of_top[lowest_bit(targets)])
        count += targets != 0
        movable &= movable - 1

    if empty_cells:
        for index in range(COLUMNS):
            _add(survey, count, lowest_bit(node.columns[index]), index, CELL)
            count += node.columns[index] != 0
    return _into_empty_column(node, survey, count) if empty_columns else count


@inline
def _into_empty_column(node: Record, survey: Record, count: int) -> int:
    limit = survey.empty_cells + 1 << survey.empty_columns - 1
    needed = next_home(node.home)
    for index in range(COLUMNS):
        run = node.columns[index] & ALL_CARDS
        within_limit = _up_to(run, limit)
        longest = within_limit & ~(children(within_limit))
        uncovering = children(run & needed) & within_limit
        single = 0 if survey.empty_cells else lowest(run)
        cards = longest | uncovering | single
        if foot_of(node.columns[index]) >= GROUND and within_limit == run:
            cards &= ~longest  # that would only change the order of the columns
        while cards:
            count = _add(survey, count, lowest_bit(cards), index, survey.first_empty)
            cards &= cards - 1
    cards = node.cells
    while cards:
        count = _add(survey, count, lowest_bit(cards), CELL, survey.first_empty)
        cards &= cards - 1
    return count
