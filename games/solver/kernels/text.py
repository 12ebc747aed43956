"""Boards come in, and lines go out, as text: Python handles one string faster than 52 cards."""

import numpy as np

from games.solver.kernels.jit import Record, count_bits, inline, lowest_bit
from games.solver.kernels.masks import (
    ALL_CARDS,
    FIRST_OF_COLOUR,
    ONE_RANK,
    RANK_LETTERS,
    SUIT_LETTERS,
    children,
    lowest,
    next_home,
    unneeded,
)
from games.solver.kernels.position import (
    copy_position,
    make_move,
    pack_move,
    source_of,
    tail_from,
    tops_of,
    unpack_move,
)
from games.solver.kernels.records import CELL, COLUMNS, FOOT_SHIFT, GROUND, HOME

SPACE, EMPTY_CELL, FIRST_CELL, RUN_MARK = b" -av"
PILE_LETTERS = np.frombuffer(b"12345678?h", np.uint8)
HEX_DIGITS = np.frombuffer(b"0123456789abcdef", np.uint8)

NO_CARD = 64
RANK_VALUES, SUIT_VALUES = np.full((2, 256), NO_CARD, np.int64)
RANK_VALUES[list(RANK_LETTERS.encode())] = np.arange(13) * ONE_RANK
SUIT_VALUES[list(SUIT_LETTERS.encode())] = np.arange(4)


@inline
def read_board(space: Record, length: int) -> bool:
    """Reads eight columns, each followed by a space, then the cells: `JDKD 2D ... 5H --QS--`.

    Cards not named are home. False if that is no position, since kernels check no bounds.
    """
    layout, text = space.layout, space.text
    layout.foot_count = layout.cell_count = layout.start.cells = 0
    layout.grounded = layout.stacked = layout.on_first_parent = 0
    seen = at = 0
    for index in range(COLUMNS):
        column = cards = level = 0
        while at < length and text[at] != SPACE:
            card = RANK_VALUES[text[at]] + SUIT_VALUES[text[at + 1]]
            if card >= NO_CARD or seen >> card & 1:
                return False
            if not column:
                column = GROUND + card << FOOT_SHIFT
                layout.grounded |= 1 << card
            elif children(lowest(column)) >> card & 1:
                layout.stacked |= 1 << card
                layout.on_first_parent |= (lowest(column) & FIRST_OF_COLOUR != 0) << card
            else:
                foot = 1 + card
                layout.beneath[foot], layout.buried[foot] = column, cards
                layout.feet[layout.foot_count] = foot
                layout.foot_count += 1
                column = foot << FOOT_SHIFT
            layout.origin[card], layout.level[card] = index, level
            column, cards, seen = column | 1 << card, cards | 1 << card, seen | 1 << card
            level, at = level + 1, at + 2
        layout.start.columns[index] = column
        at += 1
    while at < length:
        card = RANK_VALUES[text[at]] + SUIT_VALUES[text[at + 1]]
        held = 1 << card if card < NO_CARD else 0
        if layout.cell_count == 4 or seen & held or not (held or text[at] == EMPTY_CELL):
            return False
        layout.cell_cards[layout.cell_count] = held
        layout.cell_count += 1
        layout.start.cells |= held
        seen, at = seen | held, at + 2
    home = layout.start.home = ALL_CARDS ^ seen
    return not home >> ONE_RANK & seen


@inline
def spell_line(space: Record, last: int) -> None:
    """Writes every move from the start to node `last`, those that went unasked too."""
    nodes, node, layout = space.nodes, space.scratch, space.layout
    depth = int(nodes[last].depth)
    space.path[depth] = last
    for step in range(depth, 0, -1):
        space.path[step - 1] = nodes[space.path[step]].parent
    copy_position(layout.start, node)
    for slot in range(4):
        space.slots[slot] = layout.cell_cards[slot] if slot < layout.cell_count else -1
    space.text_length = 0
    for step in range(depth + 1):
        goal = nodes[space.path[step]]
        if step:
            _spell_move(space, int(goal.move))
        while node.home != goal.home:
            ready = next_home(node.home) & goal.home & (tops_of(node) | node.cells)
            # Auto-play's cards go first, so a player who has it on stays on this line.
            card = lowest_bit(ready & unneeded(node.home) or ready)
            _spell_move(space, pack_move(card, source_of(node, card), HOME))


@inline
def _spell_move(space: Record, move: int) -> None:
    node, text, at = space.scratch, space.text, space.text_length & 0xFFFF
    card, source, target = unpack_move(move)
    text[at] = _swap_slot(space, 1 << card, 0) if source == CELL else PILE_LETTERS[source]
    text[at + 1] = _swap_slot(space, 0, 1 << card) if target == CELL else PILE_LETTERS[target]
    at += 2
    if source < COLUMNS and target < COLUMNS and not node.columns[target]:
        count = count_bits(tail_from(node.columns[source], card))
        if count > 1:
            text[at], text[at + 1] = RUN_MARK, HEX_DIGITS[count]
            at += 2
    text[at] = SPACE
    space.text_length = at + 1
    make_move(space.layout, node, move)


@inline
def _swap_slot(space: Record, held: int, new: int) -> int:
    """Puts `new` in the first cell that holds `held`, and gives that cell's letter."""
    matches = 0
    for slot in range(4):
        matches |= (space.slots[slot] == held) << slot
    slot = lowest_bit(matches) & 3
    space.slots[slot] = new
    return FIRST_CELL + slot
