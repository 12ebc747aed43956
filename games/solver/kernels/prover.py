"""Visits every position that can be reached, to prove that none is won.

It has no heuristic, sends home only cards that are safe, and compares whole positions. Three bits
a card say what the card rests on, which is the position in any order of columns and cells:

    home   a cell   the ground   its first parent   its second   whatever else it lay on at first
    100    101      110          010                001          000

These make three words, one for each bit. A move changes the bits of one card, so most children
are known to be old without being built.
"""

from typing import TypeAlias

from games.solver.kernels.generator import generate, take_survey
from games.solver.kernels.jit import Record, inline, read_flag
from games.solver.kernels.masks import ALL_CARDS, FIRST_OF_COLOUR, lowest
from games.solver.kernels.position import copy_position, make_move, mix, settle, unpack_move
from games.solver.kernels.records import (
    CELL,
    HOME,
    LOST,
    MOST_MOVES,
    OUT_OF_STEPS,
    PROOF_SLOTS,
    WINNABLE,
)

Key: TypeAlias = tuple[int, int, int]

AT_HOME, IN_CELL, ON_GROUND, ON_FIRST, ON_SECOND = 0b100, 0b101, 0b110, 0b010, 0b001
IN_USE = 1 << 62
MOST_STEPS = PROOF_SLOTS * 7 // 8  # in the server's workspace


@inline
def prove(space: Record, steps: int) -> int:
    """`LOST`, `WINNABLE` (with no line to show) or `OUT_OF_STEPS`. A step is a new position."""
    layout, survey, waiting, node = space.layout, space.survey, space.nodes, space.scratch
    steps = min(steps, len(space.proved) * 7 // 8)
    last_step = space.steps + steps
    slots = _forget_positions(space, steps)

    copy_position(layout.start, waiting[0])
    settle(layout, waiting[0], 0)
    key = _resting(_start_key(layout), waiting[0].home, AT_HOME)
    _remember(space, _slot_of(space, slots, key), key, waiting[0])
    count = 1
    while count:
        count -= 1
        copy_position(waiting[count], node)
        if node.home == ALL_CARDS:
            return WINNABLE
        if space.steps >= last_step or count > len(waiting) - MOST_MOVES:
            return OUT_OF_STEPS
        if read_flag(space.cancelled):
            return OUT_OF_STEPS
        entry = space.proved[waiting[count].parent]
        parent_key = entry[0], entry[1], entry[2]
        take_survey(layout, node, survey)
        for number in range(generate(node, survey)):
            move = int(survey.moves[number])
            key = _after(parent_key, node, move)
            slot = _slot_of(space, slots, key)
            if space.proved[slot, 0]:
                continue
            child = waiting[count]
            copy_position(node, child)
            make_move(layout, child, move)
            settle(layout, child, 0)
            if child.home != node.home:
                key = _resting(key, child.home, AT_HOME)
                slot = _slot_of(space, slots, key)
                if space.proved[slot, 0]:
                    continue
            _remember(space, slot, key, child)
            count += 1
            space.steps += 1
    return LOST


@inline
def _resting(key: Key, cards: int, code: int) -> Key:
    return (
        key[0] & ~cards | cards * (code >> 2),
        key[1] & ~cards | cards * (code >> 1 & 1),
        key[2] & ~cards | cards * (code & 1),
    )


@inline
def _start_key(layout: Record) -> Key:
    key = _resting((IN_USE, 0, 0), layout.start.cells, IN_CELL)
    key = _resting(key, layout.grounded, ON_GROUND)
    key = _resting(key, layout.stacked, ON_SECOND)
    return _resting(key, layout.on_first_parent, ON_FIRST)


@inline
def _after(key: Key, node: Record, move: int) -> Key:
    card, _, target = unpack_move(move)
    onto = lowest(node.columns[target & 7])
    code = ON_FIRST if onto & FIRST_OF_COLOUR else ON_SECOND if onto else ON_GROUND
    return _resting(
        key, 1 << card, IN_CELL if target == CELL else AT_HOME if target == HOME else code
    )


@inline
def _forget_positions(space: Record, steps: int) -> int:
    slots = 2048
    while slots * 7 // 8 < steps:
        slots *= 2
    for slot in range(slots):
        space.proved[slot, 0] = 0
    return slots


@inline
def _slot_of(space: Record, slots: int, key: Key) -> int:
    """Where the key is, or else the empty slot where it belongs."""
    slot = mix(mix(key[0] + 3 * key[1]) + key[2])
    while True:
        slot &= slots - 1 & len(space.proved) - 1
        entry = space.proved[slot]
        if not (entry[0] and (entry[0] ^ key[0] | entry[1] ^ key[1] | entry[2] ^ key[2])):
            return slot
        slot += 1


@inline
def _remember(space: Record, slot: int, key: Key, node: Record) -> None:
    space.proved[slot, 0], space.proved[slot, 1], space.proved[slot, 2] = key
    node.parent = slot  # a proof needs no path, so the field is free to find the key again
