"""Positions drawn as text, and random play."""

from games.rules.board import Board
from games.rules.cards import DECK, RANK, SUIT
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps


def board(columns, cells="- - - -", home=(0, 0, 0, 0)):
    """One column a line, `-` for an empty one. Columns left out hold a king, so are not empty."""
    drawn = [tuple(line.replace("-", "").split()) for line in columns.strip().splitlines()]
    drawn += [("KS",)] * (8 - len(drawn))
    return Board(tuple(drawn), tuple(None if c == "-" else c for c in cells.split()), home)


def all_cards(position):
    on_table = [card for pile in (*position.columns, position.cells) for card in pile if card]
    return sorted(on_table + [c for c in DECK if RANK[c] <= position.foundations[SUIT[c]]])


def wander(random, cells=4, moves=40, start=None):
    """The positions along random legal play."""
    position = start or deal(random.randint(1, 10**6), cells)
    for _ in range(moves):
        yield position
        if not (steps := list(legal_steps(position))):
            return
        position = apply(position, random.choice(steps))
