"""A bucket queue of candidates: moves not yet made. Of equals, the newest comes out first."""

from games.solver.kernels.jit import Record, inline
from games.solver.kernels.position import MOVE_BITS, NO_MOVE
from games.solver.kernels.records import MOST_CANDIDATES, MOST_MOVES, PRIORITIES

# An entry is one word: the next entry of its bucket (0 for none), the parent node, the move.
PARENT_BITS = 20
NEXT_SHIFT = PARENT_BITS + MOVE_BITS


@inline
def clear(queue: Record) -> None:
    for priority in range(queue.best, queue.worst + 1):
        queue.first[priority & PRIORITIES - 1] = 0
    queue.size, queue.best, queue.worst = 0, PRIORITIES - 1, 0


@inline
def is_full(queue: Record) -> bool:
    return bool(queue.size >= MOST_CANDIDATES - MOST_MOVES)


@inline
def push(queue: Record, priority: int, parent: int, move: int) -> None:
    priority = min(max(priority, 0), PRIORITIES - 1)
    entry = queue.size + 1 & 0xFFFFFF
    queue.entries[entry] = int(queue.first[priority]) << NEXT_SHIFT | parent << MOVE_BITS | move
    queue.first[priority] = entry
    queue.size = entry
    queue.best = min(queue.best, priority)
    queue.worst = max(queue.worst, priority)


@inline
def pop(queue: Record) -> tuple[int, int]:
    """A parent and a move, which is `NO_MOVE` if the queue is empty."""
    priority = queue.best & PRIORITIES - 1
    while not queue.first[priority]:
        if priority >= queue.worst:
            return 0, NO_MOVE
        priority = priority + 1 & PRIORITIES - 1
    queue.best = priority
    entry = queue.entries[queue.first[priority]]
    queue.first[priority] = entry >> NEXT_SHIFT
    return entry >> MOVE_BITS & (1 << PARENT_BITS) - 1, entry & NO_MOVE
