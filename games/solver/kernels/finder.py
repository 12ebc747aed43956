"""The search for a line: best-first for any win, or as a beam for a short one.

It tells positions apart by hash and may send cards home in haste, so it never proves a loss.
"""

from games.solver.kernels import queue
from games.solver.kernels.generator import generate, take_survey
from games.solver.kernels.heuristic import appraise, move_cost, tabulate
from games.solver.kernels.jit import Record, inline, read_flag
from games.solver.kernels.masks import ALL_CARDS
from games.solver.kernels.position import (
    NO_MOVE,
    copy_position,
    hash_of,
    make_move,
    settle,
    unpack_move,
)
from games.solver.kernels.records import (
    EXHAUSTED,
    HOME,
    LONGEST_LINE,
    OUT_OF_STEPS,
    PRIORITIES,
    WON,
)
from games.solver.kernels.text import spell_line

# Costs mostly fall from the start, so it sits near the top of the queue's range.
START_PRIORITY = PRIORITIES * 3 // 4
COST_SHIFT = 4  # a priority is 16 units of cost


@inline
def find(space: Record, weights: Record, steps: int, width: int) -> int:
    """Best-first if `width` is 0. Otherwise a beam, with a level for each move that is not home.

    A step takes up one position. If it returns `WON`, the line is in `space.text`.
    """
    layout, costs, survey, nodes = space.layout, space.costs, space.survey, space.nodes
    steps = min(steps, len(nodes) - 1)
    slots = _forget_positions(space, steps)
    tabulate(layout, weights, costs)
    queue.clear(space.queues[0])
    queue.clear(space.queues[1])
    current, later = 0, int(width > 0)
    level_end = width if width else steps + 1

    node = nodes[0]
    copy_position(layout.start, node)
    node.move, node.depth = NO_MOVE, 0
    settle(layout, node, weights.haste)
    _is_new(space, slots, node)
    offset, least_cost, space.most_promising = 0, 1 << 62, 0

    for index in range(steps):
        if node.home == ALL_CARDS:
            spell_line(space, index)
            return WON
        is_full = queue.is_full(space.queues[0]) or queue.is_full(space.queues[1])
        if is_full or read_flag(space.cancelled):
            break
        space.steps += 1

        take_survey(layout, node, survey)
        cost = appraise(layout, weights, costs, node, survey)
        if index == 0:
            offset = (START_PRIORITY << COST_SHIFT) - cost
        elif cost < least_cost:
            least_cost, space.most_promising = cost, index
        for number in range(generate(node, survey) if node.depth < LONGEST_LINE else 0):
            move = int(survey.moves[number])
            total = offset + cost + move_cost(layout, weights, costs, node, survey, move)
            waiting = current if unpack_move(move)[2] == HOME else later
            queue.push(space.queues[waiting], total >> COST_SHIFT, index, move)

        node = nodes[index + 1]
        while True:
            parent, move = queue.pop(space.queues[current]) if index < level_end else (0, NO_MOVE)
            if move == NO_MOVE:
                if current == later or not space.queues[later].size:
                    return EXHAUSTED
                queue.clear(space.queues[current])
                current, later, level_end = later, current, index + width
                continue
            copy_position(nodes[parent], node)
            make_move(layout, node, move)
            settle(layout, node, weights.haste)
            if _is_new(space, slots, node):
                node.parent, node.move, node.depth = parent, move, nodes[parent].depth + 1
                break
    return OUT_OF_STEPS


@inline
def _forget_positions(space: Record, steps: int) -> int:
    """Sizes the table to the search, so that a short one stays in the processor's cache."""
    slots = 64
    while slots < min(3 * steps, len(space.hashes)):
        slots *= 2
    for slot in range(slots):
        space.hashes[slot] = 0
    return slots


@inline
def _is_new(space: Record, slots: int, node: Record) -> bool:
    key = hash_of(node)
    slot = key & slots - 1 & len(space.hashes) - 1
    while space.hashes[slot]:
        if space.hashes[slot] == key:
            return False
        slot = slot + 1 & slots - 1 & len(space.hashes) - 1
    space.hashes[slot] = key
    return True
