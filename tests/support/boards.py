"""Positions drawn as text, and random play."""

from games.rules.board import Board
from games.rules.cards import SUITS
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.outcomes import Budget


def board(columns, cells="- - - -", home=(0, 0, 0, 0)):
    """One column a line, `-` for an empty one. Columns left out hold a king, so are not empty."""
    drawn = [tuple(line.replace("-", "").split()) for line in columns.strip().splitlines()]
    drawn += [("KS",)] * (8 - len(drawn))
    return Board(tuple(drawn), tuple(None if c == "-" else c for c in cells.split()), home)


def board_of(state):
    """The position in a game's state, as the API gives it."""
    shown = state["board"]
    homes = tuple(shown["foundations"][suit] for suit in SUITS)
    return Board(tuple(map(tuple, shown["columns"])), tuple(shown["cells"]), homes)


def all_cards(position):
    return sorted(position.all_cards())


def wander(random, cells=4, moves=40, start=None):
    """The positions along random legal play."""
    position = start or deal(random.randint(1, 10**6), cells)
    for _ in range(moves):
        yield position
        if not (steps := list(legal_steps(position))):
            return
        position = apply(position, random.choice(steps))


def mid_game(solver, random, cells=4):
    """Part of a winning line, if there is one, and then a few careless moves."""
    start = deal(random.randint(1, 10**6), cells)
    line = solver.solve(start, Budget(steps=20_000)).moves
    start = play(start, line[: random.randint(0, len(line) // 2)])
    return list(wander(random, start=start, moves=random.randint(1, 8)))[-1]
