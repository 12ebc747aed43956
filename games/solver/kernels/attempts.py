"""A whole search follows a schedule of attempts, and then looks for a shorter line.

Each call makes one attempt, so that a browser's worker can hear of a cancellation between two.
"""

from games.solver.kernels.finder import find
from games.solver.kernels.jit import Record, inline, read_flag
from games.solver.kernels.prover import prove
from games.solver.kernels.records import (
    EXHAUSTED,
    INVALID,
    LOST,
    OUT_OF_STEPS,
    PROOF,
    UNFINISHED,
    WINNABLE,
    WON,
)
from games.solver.kernels.text import SPACE, read_board

GROWTH = 4  # from one round of a schedule to the next
# A beam has a level for each move that does not go home.
USUAL_LEVELS = 25


@inline
def advance(space: Record, schedule: Record, budget: int, shortening: int, length: int) -> int:
    """Makes the next attempt. With a `length`, it first reads a new board from `space.text`.

    Returns `UNFINISHED` until the search ends as `WON`, `LOST`, `OUT_OF_STEPS` or `INVALID`.
    """
    progress = space.progress
    if length:
        space.steps = progress.attempts_made = progress.has_line = 0
        progress.may_be_lost = 1
        if not read_board(space, length):
            return INVALID

    beam_width = min(shortening // USUAL_LEVELS, len(space.nodes) // (2 * USUAL_LEVELS))
    if progress.has_line:
        weights, width = schedule.shortening_weights, beam_width
        steps = allowed = 3 * USUAL_LEVELS * width
    else:
        is_spent = space.steps >= budget or progress.attempts_made == schedule.attempt_count
        if not length and (is_spent or read_flag(space.cancelled)):
            return OUT_OF_STEPS
        attempt = schedule.attempts[progress.attempts_made]
        progress.attempts_made += 1
        weights, width, steps = attempt.weights, attempt.width, attempt.steps
        allowed = min(steps, budget - space.steps)

    if weights != PROOF:
        length_in_hand = space.text_length
        ending = find(space, schedule.weights[weights], allowed, width)
        if progress.has_line:
            _keep_shorter_line(space, length_in_hand)
            return WON
        if ending == WON and beam_width:
            _set_line_aside(space)
            return UNFINISHED
        if ending == WON:
            return WON
        if width or ending != EXHAUSTED or progress.attempts_made == 1:
            return UNFINISHED
        # Best-first ran dry, so the position has few continuations and a proof is quick.
        steps *= GROWTH
    if progress.may_be_lost:
        ending = prove(space, min(steps, budget - space.steps))
        if ending == LOST:
            return LOST
        progress.may_be_lost = ending != WINNABLE
    return UNFINISHED


@inline
def _set_line_aside(space: Record) -> None:
    space.progress.has_line = 1
    for at in range(space.text_length):
        space.progress.first_line[at] = space.text[at]


@inline
def _keep_shorter_line(space: Record, first_length: int) -> None:
    """Puts the first line back in `space.text`, unless the beam wrote one with fewer moves."""
    first_line, moves_saved = space.progress.first_line, 0
    for at in range(first_length):
        moves_saved += first_line[at] == SPACE
    for at in range(space.text_length):
        moves_saved -= space.text[at] == SPACE
    if moves_saved <= 0:
        space.text_length = first_length
        for at in range(first_length):
            space.text[at] = first_line[at]
