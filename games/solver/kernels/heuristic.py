"""How far from a win a position looks. Lower is better; `weights.json` holds the tuned values.

A position is appraised in full only when a search takes it up. Its children are scored by
difference, without being built.
"""

from games.solver.kernels.jit import Record, count_bits, inline, lowest_bit
from games.solver.kernels.masks import (
    ALL_CARDS,
    CLUBS,
    KING,
    children,
    lowest,
    next_home,
    parents,
    rank_of,
    unneeded,
)
from games.solver.kernels.position import foot_of, head_of, tail_from, unpack_move, without
from games.solver.kernels.records import CELL, COLUMNS, GROUND, HOME


@inline
def column_cost(costs: Record, column: int) -> int:
    foot = foot_of(column)
    cost: int = costs.foot[foot] + costs.cover[foot] * count_bits(column & ALL_CARDS)
    return cost


@inline
def tabulate(layout: Record, weights: Record, costs: Record) -> None:
    for card in range(52):
        rank = rank_of(card)
        is_king = rank == KING
        costs.cell[card] = weights.cell_rank * rank + weights.cell_king * is_king
        costs.foot[GROUND + card] = (
            weights.ground + weights.ground_rank * (KING - rank) + weights.ground_king * is_king
        )
        costs.lift[GROUND + card] = -costs.foot[GROUND + card]
        costs.cover[GROUND + card] = weights.ground_card
    for index in range(layout.foot_count):
        _tabulate_foot(layout, weights, costs, layout.feet[index])
    by_cells = (weights.no_cell, weights.one_cell, weights.two_cells, weights.three_cells, 0)
    for cells in range(layout.cell_count + 1):
        costs.room[cells, 0] = by_cells[cells] + weights.no_room * (cells == 0)
        for columns in range(1, COLUMNS + 1):
            gain = weights.first_empty + weights.more_empty * (columns - 1)
            costs.room[cells, columns] = by_cells[cells] + gain


@inline
def _tabulate_foot(layout: Record, weights: Record, costs: Record, foot: int) -> None:
    head = foot - 1 & 63
    rank, buried = rank_of(head), layout.buried[foot]
    lowest_rank = rank_of(lowest_bit(buried))
    lower = buried & (1 << rank * 4) - 1
    own_cost = (
        weights.run
        + weights.run_rank * rank
        + weights.run_king * (rank == KING)
        + weights.blocker * (lower != 0)
        + weights.blocker_gap * max(0, rank - lowest_rank)
        + weights.own_suit * (lower & CLUBS << (head & 3) != 0)
        + weights.own_parent * count_bits(buried & parents(1 << head)) * (lower != 0)
        + weights.lower * count_bits(lower)
    )
    costs.foot[foot] = column_cost(costs, layout.beneath[foot]) + own_cost
    costs.lift[foot] = -own_cost
    costs.cover[foot] = (
        weights.cover
        + weights.cover_low * (KING - lowest_rank)
        + weights.cover_deep * layout.level[head]
    )


@inline
def appraise(layout: Record, weights: Record, costs: Record, node: Record, survey: Record) -> int:
    """The position's cost. Leaves in `survey` what `move_cost` needs."""
    cost = costs.room[survey.empty_cells & 7, survey.empty_columns & 15]
    cost += weights.move * node.depth + weights.home * count_bits(node.home)
    cost += weights.home_early * count_bits(node.home & ~unneeded(node.home))
    heads = 0
    for index in range(COLUMNS):
        column = node.columns[index]
        cost += column_cost(costs, column)
        survey.cover[index] = costs.cover[foot_of(column)]
        heads |= head_of(column) if 0 < foot_of(column) < GROUND else 0
    survey.heads = heads
    cards = node.cells
    for _ in range(4):
        cost += costs.cell[lowest_bit(cards)]
        cards &= cards - 1

    cards = next_home(node.home)
    lowest_rank = rank_of(lowest_bit(cards))
    for _ in range(4):
        card = lowest_bit(cards)
        index = layout.origin[card]
        column = node.columns[index]
        buried = layout.buried[foot_of(column)]
        weight = weights.needed + weights.needed_lowest * (rank_of(card) == lowest_rank)
        weight *= buried & lowest(cards) != 0
        cost += weight * (count_bits(buried | column & ALL_CARDS) - layout.level[card] - 1)
        survey.cover[index] += weight
        cards &= cards - 1
    return int(cost)


@inline
def move_cost(
    layout: Record, weights: Record, costs: Record, node: Record, survey: Record, move: int
) -> int:
    """What the move adds to the cost, with a look at what it makes possible next."""
    card, source, target = unpack_move(move)
    empty_cells, empty_columns = survey.empty_cells, survey.empty_columns
    cost = -costs.room[empty_cells & 7, empty_columns & 15]

    if source == CELL:
        count, top = 1, 1 << card
        cost += weights.from_cell - costs.cell[card]
        empty_cells += 1
    else:
        column = node.columns[source]
        count, top = rank_of(card) - rank_of(lowest_bit(column)) + 1, lowest(column)
        rest = without(layout, column, tail_from(column, card))
        whole = foot_of(rest) != foot_of(column)
        cost -= survey.cover[source] * count
        cost += costs.lift[foot_of(column)] if whole else weights.split
        cost += weights.same_column * (source == unpack_move(node.move)[1])
        empty_columns += rest == 0
        fits = children(lowest(rest))
        cost += weights.frees_home * (lowest(rest) & next_home(node.home) != 0)
        cost += weights.frees_mover * (whole & (rest & head_of(rest) & survey.wanted != 0))
        cost += weights.frees_for_cell * (fits & node.cells != 0)
        cost += weights.frees_for_run * (fits & survey.heads & ~(1 << card) != 0)

    if target == CELL:
        cost += weights.to_cell + costs.cell[card]
        empty_cells -= 1
    elif target == HOME:
        cost += weights.to_home + weights.home
    else:
        column = node.columns[target]
        cost += survey.cover[target] * count
        cost += weights.takes_cell * (children(top) & node.cells != 0)
        cost += weights.takes_run * (children(top) & survey.heads != 0)
        if column:
            cost += weights.buries_mover * (column & survey.heads & survey.wanted != 0)
        else:
            cost += weights.to_empty + costs.foot[GROUND + card] + weights.ground_card * count
            empty_columns -= 1
    return int(cost + costs.room[empty_cells & 7, empty_columns & 15])
