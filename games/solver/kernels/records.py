"""The memory that one search uses, laid out once. Pages that are never touched cost nothing.

A card is a number from 0 to 51, four to a rank, and a set of cards is a mask:

    bit   51 50 49 48  ...   7  6  5  4   3  2  1  0
    card  KH KD KS KC  ...  2H 2D 2S 2C  AH AD AS AC

A column is one word. The lowest bit of its run is the exposed card, and the highest the head:

    bit   58 ......... 52   51 .................. 0
          foot of the run   the cards of the top run

Nothing can be put on a card that it does not stack on. So a run that lies on other cards has
lain there since the search began, and its head tells all that is beneath it. The foot is
`1 + head` for such a run, `GROUND + head` for one with nothing beneath, and 0 for no run.
"""

from typing import Any

import numpy as np

COLUMNS = 8
# Piles beside the columns. The cells are one pile here: which slot holds a card never matters.
CELL, HOME = 8, 9

FOOT_SHIFT = 52
GROUND = 64
FEET = 128

MOST_CANDIDATES = 2_000_000
MOST_MOVES = 128  # from one position
LONGEST_LINE = 1000  # not counting the cards that go home unasked
PRIORITIES = 4096

# How a search ends. `UNFINISHED` means that its schedule has more attempts to make.
WON, LOST, WINNABLE, EXHAUSTED, OUT_OF_STEPS, INVALID, UNFINISHED = range(7)

WEIGHT_NAMES = (
    *("move", "home", "home_early"),
    *("no_cell", "one_cell", "two_cells", "three_cells", "cell_rank", "cell_king"),
    *("first_empty", "more_empty", "no_room"),
    *("ground", "ground_rank", "ground_king", "ground_card"),
    *("run", "run_rank", "run_king", "blocker", "blocker_gap", "own_suit", "own_parent", "lower"),
    *("cover", "cover_low", "cover_deep", "needed", "needed_lowest"),
    *("frees_home", "frees_mover", "frees_for_cell", "frees_for_run", "takes_cell", "takes_run"),
    *("to_cell", "to_empty", "to_home", "from_cell", "split", "same_column", "buries_mover"),
)
# `haste` is not a cost: it is how far a card may run ahead of the other colour when going home.
WEIGHTS = np.dtype([(name, "i8") for name in (*WEIGHT_NAMES, "haste")])

# An attempt is one search of a schedule. Its `weights` index the schedule's, or are `PROOF`.
ATTEMPT = np.dtype([("steps", "i4"), ("weights", "i4"), ("width", "i4")])
PROOF = -1
SCHEDULE = np.dtype(
    [
        ("weights", WEIGHTS, 12),
        ("attempts", ATTEMPT, 128),
        ("attempt_count", "i4"),
        ("shortening_weights", "i4"),
    ]
)

NODE = np.dtype(
    [
        ("columns", "i8", COLUMNS),
        ("cells", "i8"),
        ("home", "i8"),
        ("parent", "u4"),
        ("move", "u2"),
        ("depth", "u2"),
    ]
)

# What never changes during a search.
LAYOUT = np.dtype(
    [
        ("start", NODE),
        ("cell_count", "i8"),
        ("cell_cards", "i8", 4),  # each slot's card as a mask, at the start
        ("grounded", "i8"),  # the cards with nothing beneath them at the start
        ("stacked", "i8"),  # those that lay on a parent: a card that they stack on
        ("on_first_parent", "i8"),  # and of those, the ones on a club or a diamond
        ("foot_count", "i8"),
        ("feet", "u1", 64),  # of the runs that lie on other cards, deepest first
        ("beneath", "i8", FEET),  # the column once the run is gone
        ("buried", "i8", FEET),  # the cards under the run
        ("origin", "u1", 128),  # each card's column at the start
        ("level", "u1", 128),  # and how many cards lay beneath it
    ]
)

# The weights, tabulated for one layout.
COSTS = np.dtype(
    [
        ("foot", "i8", FEET),  # of a column, apart from the length of its run
        ("cover", "i8", FEET),  # of each card in that run
        ("lift", "i8", FEET),  # what taking the run's head away adds
        ("cell", "i8", 128),  # of a card in a cell
        ("room", "i8", (8, 16)),  # by empty cells and empty columns
    ]
)

# What the move generator and the heuristic both need to know about one position.
SURVEY = np.dtype(
    [
        ("tops", "i8"),
        ("wanted", "i8"),  # the cards that stack on a top
        ("heads", "i8"),  # of the runs that lie on other cards
        ("empty_cells", "i8"),
        ("empty_columns", "i8"),
        ("first_empty", "i8"),
        ("column_of_top", "u1", 128),
        ("cover", "i8", 16),  # by pile: the cost of each card put on it
        ("moves", "u2", MOST_MOVES),
    ]
)

QUEUE = np.dtype(
    [
        ("size", "i8"),
        ("best", "i8"),
        ("worst", "i8"),
        ("first", "u4", PRIORITIES),
        ("entries", "i8", MOST_CANDIDATES),
    ]
)

# How far a search has come through its schedule.
PROGRESS = np.dtype(
    [
        ("attempts_made", "i8"),
        ("may_be_lost", "i8"),  # 0 once a proof has met a win
        ("has_line", "i8"),  # 1 when only the shortening is left
        ("first_line", "u1", 8 * LONGEST_LINE),  # kept while a shorter one is looked for
    ]
)


def workspace_type(nodes: int, hash_slots: int, proof_slots: int) -> np.dtype[Any]:
    """Lays out a workspace with tables of these sizes. Slots come in powers of two.

    A table's size changes no result until a search fills it.
    """
    fields: list[tuple[Any, ...]] = [
        ("cancelled", "i8", (1,)),
        ("steps", "i8"),
        ("most_promising", "i8"),  # the node that looked best
        ("text_length", "i8"),
        ("text", "u1", 8 * LONGEST_LINE),  # the board on the way in, the line on the way out
        ("path", "u4", LONGEST_LINE + 2),
        ("slots", "i8", 4),  # the cells while a line is spelled
        ("layout", LAYOUT),
        ("costs", COSTS),
        ("survey", SURVEY),
        ("scratch", NODE),
        ("progress", PROGRESS),
        ("nodes", NODE, nodes),
        ("hashes", "i8", hash_slots),
        ("queues", QUEUE, 2),
    ]
    packed = np.dtype(fields)
    # A proof uses no queue, so its table starts on top of the last queue's entries.
    proved = np.dtype(("i8", (proof_slots, 3))), packed.itemsize - QUEUE["entries"].itemsize
    placed: Any = packed.fields
    workspace: np.dtype[Any] = np.dtype(placed | {"proved": proved})
    return workspace


PROOF_SLOTS = 1 << 22
WORKSPACE = workspace_type(nodes=500_000, hash_slots=1 << 20, proof_slots=PROOF_SLOTS)
