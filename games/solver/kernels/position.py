"""Changing a packed position. `records.py` draws the format."""

from games.solver.kernels.jit import Record, inline, lowest_bit
from games.solver.kernels.masks import ALL_CARDS, lowest, next_home, not_ahead, safe
from games.solver.kernels.records import CELL, COLUMNS, FEET, FOOT_SHIFT, GROUND, HOME

MOVE_BITS = 14
NO_MOVE = (1 << MOVE_BITS) - 1


@inline
def pack_move(card: int, source: int, target: int) -> int:
    """`card` moves, with whatever lies on it."""
    return card | source << 6 | target << 10


@inline
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 63, move >> 6 & 15, move >> 10 & 15


@inline
def foot_of(column: int) -> int:
    return column >> FOOT_SHIFT & FEET - 1


@inline
def head_of(column: int) -> int:
    """As a mask. Meaningless for an empty column."""
    foot = foot_of(column)
    return 1 << (foot - GROUND if foot >= GROUND else foot - 1 & 63)


@inline
def tail_from(column: int, card: int) -> int:
    """The card and those that lie on it."""
    return column & (2 << card) - 1


@inline
def without(layout: Record, column: int, cards: int) -> int:
    rest = column ^ cards
    beneath: int = layout.beneath[foot_of(column)]
    return rest if rest & ALL_CARDS else beneath


@inline
def tops_of(node: Record) -> int:
    tops = 0
    for index in range(COLUMNS):
        tops |= lowest(node.columns[index])
    return tops


@inline
def copy_position(origin: Record, node: Record) -> None:
    for index in range(COLUMNS):
        node.columns[index] = origin.columns[index]
    node.cells = origin.cells
    node.home = origin.home


@inline
def make_move(layout: Record, node: Record, move: int) -> None:
    card, source, target = unpack_move(move)
    if source == CELL:
        cards = 1 << card
        node.cells ^= cards
    else:
        cards = tail_from(node.columns[source], card)
        node.columns[source] = without(layout, node.columns[source], cards)
    if target == CELL:
        node.cells |= cards
    elif target == HOME:
        node.home |= cards
    else:
        column = node.columns[target]
        node.columns[target] = (column if column else GROUND + card << FOOT_SHIFT) | cards


@inline
def source_of(node: Record, card: int) -> int:
    """The pile of an exposed card."""
    piles = 1 << CELL
    for index in range(COLUMNS):
        piles |= (node.columns[index] >> card & 1) << index
    return lowest_bit(piles)


@inline
def settle(layout: Record, node: Record, haste: int) -> None:
    """Send home the cards that are safe and, in haste, those not far ahead."""
    while True:
        ready = next_home(node.home) & (tops_of(node) | node.cells)
        if ready:
            ready &= safe(node.home) | not_ahead(node.home, haste)
        if not ready:
            return
        node.home |= ready
        node.cells &= ~ready
        for index in range(COLUMNS):
            column = node.columns[index]
            node.columns[index] = without(layout, column, column & ready)


@inline
def mix(word: int) -> int:
    """Two rounds. After one, sums of mixed columns still collide often enough to hide a win."""
    word *= 0x2545F4914F6CDD1D
    word = (word ^ word >> 32) * 0x5851F42D4C957F2D
    return word ^ word >> 29


@inline
def hash_of(node: Record) -> int:
    """A sum, so the order of the columns vanishes. The cells hold what is nowhere else."""
    total = mix(node.home)
    for index in range(COLUMNS):
        total += mix(node.columns[index])
    return total | 1 << 62
