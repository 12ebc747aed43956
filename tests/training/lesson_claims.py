"""What the lessons' words claim, and whether it is so of a board, by the rules in Python."""

import re
from functools import cached_property

from games.rules.board import run_limit, top_run
from games.rules.cards import DECK, RANK, STACKS_ON, SUIT, card_name
from games.rules.moves import is_blocked, play
from tests.training import strategy_claims

NAMED = {card_name(card): card for card in DECK}
NAMED |= {f"{RANK[card]} of {name.split()[-1]}": card for name, card in NAMED.items()}
CARD = f"({'|'.join(NAMED)})"


class Facts:
    def __init__(self, board, solver=None):
        self.board = board
        self.solver = solver
        self.sent = sum(board.foundations)
        self.cells = board.cells.count(None)
        self.columns = board.columns.count(())
        self.limit = run_limit(self.cells, self.columns)
        self.blocked = is_blocked(board)

    @cached_property
    def verdict(self):
        """A win has been replayed through the rules, and a loss is proved."""
        return self.solver.solve(self.board).verdict

    def after(self, moves):
        return Facts(play(self.board, moves.split()), self.solver)

    def over(self, card):
        return next((c[c.index(card) + 1 :] for c in self.board.columns if card in c), ())

    def on(self, *cards):
        """Each card lies on the one before."""
        return self.over(cards[0])[: len(cards) - 1] == cards[1:]

    def home(self, card):
        return self.board.foundations[SUIT[card]] >= RANK[card]

    def parked(self, card):
        return card in self.board.cells

    def alone(self, card):
        return (card,) in self.board.columns

    def free(self, card):
        return not self.home(card) and not self.over(card)

    def ready(self, card):
        return self.free(card) and self.board.is_next_home(card)

    def places(self, card):
        return {column[-1] for column in self.board.columns if column} & set(STACKS_ON[card])

    def fits(self, card, onto):
        run = (card, *self.over(card))
        can_move = not self.home(card) and top_run(run) == len(run) <= self.limit
        return can_move and onto in self.places(card)


TASKS = {
    "moving": lambda f: f.on("KS", "QH"),
    "building": lambda f: f.on("KS", "QH", "JS", "TH"),
    "foundations": lambda f: f.home("3H"),
    "cells": lambda f: f.home("TH"),
    "emptying-cells": lambda f: f.cells == 4,
    "runs": lambda f: f.home("TC"),
    "run-limit": lambda f: f.on("KS", "QH", "JS", "TD"),
    "empty-columns": lambda f: f.home("TH"),
    "doubling": lambda f: f.on("KS", "QH", "JS", "TD", "9C"),
    "undo": lambda f: f.on("JS", "QS") and f.home("TH"),
    "blocked": lambda f: f.home("9H"),
    "planning": lambda f: f.home("9H"),
    "winning": lambda f: f.board.is_won,
    **strategy_claims.TASKS,
}

# Claims that any lesson may make. The groups of a pattern follow the facts as arguments.
COMMON = {
    rf"{CARD} is (?:now |still )?under (\d+) card": lambda f, card, n: len(f.over(card)) == int(n),
    rf"{CARD} is (?:free to go home|uncovered|free, and next|next for)": Facts.ready,
    rf"{CARD} is not on the {CARD}": lambda f, card, under: not f.on(under, card),
    rf"{CARD} is home": Facts.home,
    rf"{CARD} is in a cell": Facts.parked,
    rf"{CARD} is not on the {CARD}.*Only Undo": lambda f, card, under: under not in STACKS_ON[card],
    r"You have (\d) cells? left to empty": lambda f, count: 4 - f.cells == int(count),
    r"(?:[Tt]he limit|run limit.{0,30}) (?:is )?(\d+)": lambda f, limit: f.limit == int(limit),
    r"(?<!When )[Tt]he cells are full|no cell is left": lambda f: f.cells == 0,
    r"You have one (?:empty )?cell": lambda f: f.cells == 1,
    r"clears a column": lambda f: f.columns == 1,
    r"No moves are left|Nothing can move|[Tt]his game is blocked": lambda f: f.blocked,
    r"You have (\d) columns? left to empty": lambda f, count: 1 - f.columns == int(count),
    r"[Tt]he game can still be won": lambda f: f.verdict == "solved",
    r"The game cannot be won": lambda f: f.verdict == "unsolvable",
}

OWN = {
    "moving": {
        "Choose the queen first": lambda f: f.fits("QH", "KS"),
        "That is a free cell": lambda f: f.parked("QH") and f.fits("QH", "KS"),
        "Now bring the queen": lambda f: f.alone("QH") and f.fits("QH", "KS"),
    },
    "building": {
        "he takes a red queen|can go straight to the king": lambda f: f.fits("QH", "KS"),
        "she takes a black jack": lambda f: f.fits("JS", "QH"),
        "he takes a red 10": lambda f: f.fits("TH", "JS"),
    },
    "foundations": {
        "only the hearts are left": lambda f: all(map(f.home, ("KC", "KD", "KS"))),
        "Every foundation starts": lambda f: f.ready("AH"),
        "After the ace comes the 2": lambda f: f.ready("2H"),
        "The 3 is free": lambda f: f.ready("3H"),
        "Three are home": lambda f: sum(f.board.foundations) == 3 * 13 + 3,
    },
    "cells": {
        "Two kings cover|the kings that cover it": lambda f: f.over("TH") == ("KS", "KC"),
        "One king is still in the way": lambda f: f.over("TH") == ("KS",) and f.cells > 1,
        "so the 10 is next": lambda f: f.ready("TH"),
        "The 10 is home": lambda f: f.home("TH"),
    },
    "emptying-cells": {
        "no red queen to go on": lambda f: not f.places("JS") and f.fits("QH", "KS"),
        "Now there is a red queen": lambda f: f.fits("JS", "QH"),
        "fills one more cell": lambda f: f.cells == 1,
        "All four are free": lambda f: f.cells == 4,
    },
    "runs": {
        "Queen, jack and 10 are a run": lambda f: f.on("QH", "JS", "TD") and f.fits("QH", "KS"),
        "One at a time works": lambda f: f.parked("TD") and len(f.over("TC")) <= f.cells,
        "The 10 is home": lambda f: f.home("TC"),
    },
    "run-limit": {
        "queen of clubs can leave": lambda f: f.parked("QC") and f.fits("QC", "KH"),
        "enough for the run": lambda f: f.cells == 2 and f.fits("QH", "KS"),
        "The run is across": TASKS["run-limit"],
    },
    "empty-columns": {
        "is alone in her column": lambda f: f.alone("QH") and f.fits("QH", "KC"),
        "The empty column takes": lambda f: f.columns == 1 and f.free("KS"),
        "Nothing covers the 10": lambda f: f.ready("TH"),
        "They are a run": lambda f: top_run(f.over("TH")) == 2 and f.cells == 0,
    },
    "doubling": {
        "the run has four cards": lambda f: f.over("QH") == ("JS", "TD", "9C"),
        "Clear a column by putting": lambda f: f.alone("JD") and f.fits("JD", "QC"),
        "doubles the limit to 4": lambda f: (f.columns, f.limit) == (1, 4) and f.fits("QH", "KS"),
        "fills the last cell": lambda f: f.cells == 0,
        "The run is across": TASKS["doubling"],
    },
    "undo": {
        "last cell has gone to|cannot go back": lambda f: f.parked("QS") and f.cells == 0,
        "he gets the cell": lambda f: f.over("TH") == ("KS",) and f.cells == 1,
    },
    "blocked": {
        "king of hearts leaves his cell": lambda f: f.parked("KH"),
        "queen of spades covers the 9": lambda f: f.over("9H") == ("QS",) and f.fits("QS", "KH"),
        "Filling the cells is how": lambda f: f.parked("KS"),
    },
    "planning": {
        "uncovering the king of clubs": lambda f: len(f.over("KC")) == f.cells == 1,
        "king of clubs is ready": lambda f: f.fits("QD", "KC"),
        "the place for the jack": lambda f: f.fits("JS", "QD"),
        "the 9 is free": lambda f: f.ready("9H") and f.on("KC", "QD", "JS"),
        "the jack needs a red queen": lambda f: f.over("9H") == ("JS",) and not f.places("JS"),
        "The 9 is home": lambda f: f.home("9H"),
    },
    "winning": {
        "Move the king that covers him": lambda f: f.over("JH") == ("KS",) and f.columns > 0,
        "After the jack comes the queen": lambda f: f.ready("QH"),
        "king of hearts finishes": lambda f: f.ready("KH"),
        "spades need their queen": lambda f: f.ready("QS"),
        "can follow his queen": lambda f: f.ready("KS"),
        "diamonds need their queen": lambda f: f.ready("QD"),
        "he covers a queen": lambda f: f.ready("KD") and f.on("QC", "KD"),
        "Only the clubs are left": lambda f: f.ready("QC") and sum(f.board.foundations) == 50,
        "One card to go": lambda f: sum(f.board.foundations) == 51,
        "You won": lambda f: f.board.is_won,
    },
    **strategy_claims.OWN,
}


def claims_in(slug, text):
    """Each claim's words, its check, and the arguments for that."""
    return [
        (match[0], holds, [NAMED.get(group, group) for group in match.groups()])
        for pattern, holds in (COMMON | OWN[slug]).items()
        for match in re.finditer(pattern, text)
    ]
