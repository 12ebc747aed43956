"""The packed rules, held to the real ones."""

import random

import numpy as np
import pytest
from numba import njit

from games.rules.automatic import is_safe
from games.rules.board import COLUMNS
from games.rules.cards import DECK, RANK, SUIT
from games.rules.moves import apply, legal_steps
from games.solver.kernels import masks
from games.solver.kernels.generator import generate, take_survey
from games.solver.kernels.records import CELL, HOME, WORKSPACE
from games.solver.kernels.text import read_board
from games.solver.workspace import board_text
from tests.support.boards import board, mid_game, wander

CARDS = [rank + suit for rank in masks.RANK_LETTERS for suit in masks.SUIT_LETTERS]
spaces = np.zeros(1, WORKSPACE)


@njit(_nrt=False)
def run_generator(spaces, length):
    space = spaces[0]
    read_board(space, length)
    take_survey(space.layout, space.layout.start, space.survey)
    return generate(space.layout.start, space.survey)


@njit
def run_masks(home):
    return masks.unneeded(home), masks.safe(home)


def packed_moves(position):
    """Each as the card that moves and where to: home, a cell, or the card or gap beneath."""
    text = board_text(position)
    spaces["text"][0][: len(text)] = list(text)
    count = run_generator(spaces, len(text))
    places = {CELL: "cell", HOME: "home", **{i: c[-1:] for i, c in enumerate(position.columns)}}
    return [(CARDS[m & 63], places[m >> 10]) for m in spaces["survey"]["moves"][0][:count].tolist()]


def children(position):
    found = {}
    for step in legal_steps(position):
        in_column = step.target in COLUMNS
        place = (
            position.pile(step.target)[-1:]
            if in_column
            else "home"
            if step.target == "h"
            else "cell"
        )
        found[position.pile(step.source)[-step.count], place] = step.count, apply(position, step)
    return found


def generated(position):
    legal = children(position)
    return [legal[move][1] for move in packed_moves(position)]


@pytest.mark.parametrize("cells", range(5))
def test_the_generator_makes_only_legal_moves_and_misses_none_that_matters(solver, cells):
    seeded = random.Random(cells)
    starts = [mid_game(solver, seeded, max(cells, 3 if cells else 0)) for _ in range(40)]
    for position in (each for start in starts for each in wander(seeded, start=start, moves=8)):
        if any(position.cells[cells:]):
            continue
        position = type(position)(position.columns, position.cells[:cells], position.foundations)
        moves, legal = packed_moves(position), children(position)
        assert len(set(moves)) == len(moves)
        assert set(moves) <= legal.keys()
        for move in legal.keys() - moves:
            count, child = legal[move]
            assert move[1] in ((), "cell")
            if count == 1:  # longer moves are made of single ones
                nearby = [position, *(g for first in generated(position) for g in generated(first))]
                assert child.in_standard_order() in {each.in_standard_order() for each in nearby}


def test_the_safe_cards_are_exactly_those_that_the_two_rules_name():
    seeded = random.Random(1)
    for _ in range(500):
        heights = tuple(seeded.randint(0, 13) for _ in range(4))
        home = sum(1 << CARDS.index(card) for card in DECK if RANK[card] <= heights[SUIT[card]])
        unneeded, safe = run_masks(home)
        for bit, card in enumerate(CARDS):
            other = min(heights[s] for s in ((0, 3) if card[1] in "DH" else (1, 2)))
            twin = heights[3 - SUIT[card]]
            assert bool(unneeded >> bit & 1) == is_safe(board("-", home=heights), card)
            second_rule = other >= RANK[card] - 2 and twin >= RANK[card] - 3
            assert bool(safe >> bit & 1) == (bool(unneeded >> bit & 1) or second_rule)
