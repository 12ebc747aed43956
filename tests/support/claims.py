"""An independent checker of Curio's words. It reads each sentence and holds it to the cards.

It shares only the rules with the code that writes the sentences. A sentence it cannot read fails.
"""

import re

from games.rules.board import top_run
from games.rules.cards import DECK, IS_RED, RANK, RANK_NAMES, SUIT, card_name
from games.rules.moves import apply, legal_steps, play

WORDS = {card_name(card): card for card in DECK}
WORDS |= {name: rank for rank, name in enumerate(RANK_NAMES, start=1)}
WORDS |= {"one": 1, "next": 1, "sixes": 6} | {f"{name}s": WORDS[name] for name in RANK_NAMES}
BLANKS = {
    "CARD": r"the (\w+ of (?:clubs|diamonds|hearts|spades))",
    "WHEN": r"(?:in )?(next|\w+(?= more moves))(?: more moves)?",
    "NUM": r"(\w+)",
}


def cells(board):
    return board.cells.count(None)


def columns(board):
    return board.columns.count(())


def limit(board):
    return (cells(board) + 1) * 2 ** columns(board)


def is_home(board, card):
    return board.foundations[SUIT[card]] >= RANK[card]


def column_of(board, card):
    return next((column for column in board.columns if card in column), ())


def beneath(board, card):
    column = column_of(board, card)
    return column[column.index(card) - 1] if column and column[0] != card else None


def above(board, card):
    column = column_of(board, card)
    return len(column) - 1 - column.index(card)


def neighbours(card, step):
    return [c for c in DECK if RANK[c] == RANK[card] + step and IS_RED[c] != IS_RED[card]]


def reachable(board, most):
    """Returns every position that any legal moves lead to, or None if there are over `most`."""
    found, seen = [board], {board.in_standard_order()}
    for position in found:
        for after in (apply(position, step) for step in legal_steps(position)):
            if after.in_standard_order() not in seen:
                seen.add(after.in_standard_order())
                found.append(after)
        if len(found) > most:
            return None
    return found


def sentences(text):
    return text.removesuffix(".").split(". ")


def read(sentence, patterns):
    """Returns the one pattern that fits, and the cards and numbers in its blanks."""
    for pattern in patterns:
        expression = re.sub("|".join(BLANKS), lambda blank: BLANKS[blank[0]], pattern)
        if match := re.fullmatch(expression, sentence, re.IGNORECASE):
            words = match.groups()
            return pattern, [int(w) if w.isdigit() else WORDS.get(w, w) for w in words]
    raise AssertionError(f"Nothing checks: {sentence}")


class Line:
    """A position and the moves from it. `at[n + 1]` is the position after `n` more moves."""

    def __init__(self, board, moves):
        self.moves, self.at = moves, [board]
        for move in moves[:24]:
            self.at.append(play(self.at[-1], [move]))
        self.before, self.after = self.at[:2]
        self.source = moves[0][0]
        self.left = self.after.pile(self.source)
        self.cards = self.before.pile(self.source)[len(self.left) :]
        self.card = self.cards[0]
        self.cell_change = cells(self.after) - cells(self.before)
        self.column_change = columns(self.after) - columns(self.before)
        self.then = None  # the later move that the last sentence spoke of

    def lands(self, card, onto, later):
        self.then = later
        was, now = self.at[later : later + 2]
        is_moved = card in was.pile(self.moves[later][0]) and card in now.pile(self.moves[later][1])
        return is_moved and beneath(now, card) == onto

    def goes_home(self, card, later=None):
        self.then = next(n for n, at in enumerate(self.at[1:]) if is_home(at, card))
        return self.then > 0 and later in (None, self.then)

    def change(self, measure):
        return measure(self.at[self.then + 1]) - measure(self.at[self.then])

    def leaves_cell(self, later):
        stays = all(self.card in at.cells for at in self.at[1 : later + 1])
        return stays and self.card not in self.at[later + 1].cells

    def empties(self, column, later):
        self.then = later
        piles = [at.pile(str(column)) for at in self.at[: later + 2]]
        return str(column) == self.source and all(piles[:-1]) and not piles[-1]

    def moved(self, card, count, onto):
        is_placed = card in self.after.pile(self.moves[0][1]) and column_of(self.after, card)
        return (card, count, onto) == (self.card, len(self.cards), beneath(self.after, card)) and (
            is_placed
        )

    def needs_cell_for_run(self, card, count, later):
        was, target = self.at[later], self.moves[later][1]
        room_without = cells(was) * 2 ** (columns(was) - (not was.pile(target)))
        is_run = above(was, card) == count - 1 and card in self.at[later + 1].pile(target)
        return self.cell_change == 1 and is_run and count > room_without

    def finishes(self):
        board = self.before
        while ready := [pile for pile, card in board.exposed() if board.is_next_home(card)]:
            board = play(board, [ready[0] + "h"])
        return board.is_won

    def spent_cell(self, left):
        return self.cell_change == -1 and cells(self.after) == left

    def spent_column(self, left, cell_change=0):
        changes = self.column_change, self.cell_change
        return changes == (-1, cell_change) and columns(self.after) == left

    def is_free(self):
        return self.cell_change >= 0 and self.column_change >= 0


INSTRUCTIONS = {
    "Send CARD home": lambda s, c: c == s.card and is_home(s.after, c),
    "Move CARD to a free cell": lambda s, c: c == s.card and c in s.after.cells,
    "Move CARD onto CARD": lambda s, c, onto: s.moved(c, 1, onto),
    "Move CARD and the card on it onto CARD": lambda s, c, onto: s.moved(c, 2, onto),
    "Move CARD and the NUM cards on it onto CARD": lambda s, c, n, onto: s.moved(c, n + 1, onto),
    "Move CARD to an empty column": lambda s, c: s.moved(c, 1, None),
    "Move CARD and the card on it to an empty column": lambda s, c: s.moved(c, 2, None),
    "Move CARD and the NUM cards on it to an empty column": lambda s, c, n: s.moved(c, n + 1, None),
}

# Plans are grouped as a learner would group them, however the code labels them.
PLANS = {
    "a card that is safe at home": {
        "It is safe, as both (red|black) NUM are home": lambda s, colour, rank: all(
            is_home(s.before, c) and (RANK[c], IS_RED[c]) == (rank, colour == "red")
            for c in neighbours(s.card, -1)
        ),
        "From here every card can go home in turn": Line.finishes,
    },
    "an ace or a two": {
        "An ace is never needed in the columns": lambda s: RANK[s.card] == 1,
        "A two could only hold an ace, so it is safe": lambda s: RANK[s.card] == 2,
    },
    "free a card that can go home now": {
        "That frees CARD to go home": lambda s, c: (
            s.left[-1] == c and s.after.is_next_home(c) and s.goes_home(c)
        ),
    },
    "dig for a card that goes home later": {
        "That uncovers CARD, which goes home WHEN": lambda s, c, n: (
            s.left[-1] == c and s.goes_home(c, n)
        ),
        "The plan is to dig out CARD for home, with NUM cards? still to clear": lambda s, c, n: (
            s.left[-1 - n] == c and s.goes_home(c)
        ),
    },
    "run up a suit": {
        "That lets CARD follow it home WHEN": lambda s, c, n: (
            s.after.is_next_home(c) and not s.before.is_next_home(c) and s.goes_home(c, n)
        ),
    },
    "empty a column": {
        "That empties column NUM, which can then take any card": lambda s, k: s.empties(k, 0),
        "That empties column NUM for CARD, which goes there WHEN": lambda s, k, c, n: (
            s.empties(k, 0) and s.lands(c, None, n) and s.moves[n][1] == str(k)
        ),
        "The plan is to empty column NUM, WHEN": Line.empties,
        "The plan is to empty column NUM with the next move": lambda s, k: s.empties(k, 1),
    },
    "make a place for a card": {
        "CARD can (?:then )?take CARD,? WHEN": lambda s, onto, c, n: (
            onto == s.cards[-1] and s.lands(c, onto, n)
        ),
        "That uncovers CARD, where CARD goes WHEN": lambda s, onto, c, n: (
            onto == s.left[-1] and s.lands(c, onto, n)
        ),
        "The plan is to reach CARD, a place for CARD WHEN": lambda s, onto, c, n: (
            onto in s.left[:-1] and s.lands(c, onto, n)
        ),
        "In a column it can be built on, as it cannot in a cell": lambda s: (
            s.cell_change == 1 and column_of(s.after, s.card)
        ),
    },
    "let a card move": {
        "That clears the way for CARD to go on CARD WHEN": lambda s, c, onto, n: (
            c in s.left and s.lands(c, onto, n)
        ),
    },
    "win back a cell": {
        "That frees a cell, which you need to move CARD as a run of NUM WHEN": (
            Line.needs_cell_for_run
        ),
        "That frees a cell, which CARD needs WHEN": lambda s, c, n: (
            s.cell_change == 1 and cells(s.at[n]) == 1 and c in s.at[n + 1].cells
        ),
        "That wins back a cell, so you have NUM free": lambda s, n: (
            s.cell_change == 1 and cells(s.after) == n
        ),
    },
    "no plan in sight": {
        "That makes a run of NUM, and uncovers CARD": lambda s, n, c: (
            s.left[-1] == c and top_run(column_of(s.after, s.card)) == n
        ),
        "That uncovers CARD": lambda s, c: s.left[-1] == c,
        "That changes nothing but the place": lambda s: (
            s.before.in_standard_order() == s.after.in_standard_order()
        ),
    },
}

GAINS = {
    "CARD goes home on the way": lambda s, c: c in s.left and is_home(s.at[s.then + 1], c),
    "Then NUM more cards go home": lambda s, n: (
        [move[1] for move in s.moves[s.then + 1 : s.then + 1 + n]] == ["h"] * n
    ),
    "That will free a cell": lambda s: s.change(cells) == 1,
    "That will empty column NUM": lambda s, k: (
        s.change(columns) == 1 and s.moves[s.then][0] == str(k)
    ),
    "That will free CARD to go home": lambda s, c: (
        above(s.at[s.then], c) > 0 == above(s.at[s.then + 1], c)
        and s.at[s.then + 1].is_next_home(c)
    ),
    "This move wins back a cell, so you have NUM free": lambda s, n: (
        s.cell_change == 1 and cells(s.after) == n
    ),
}

CELL_COSTS = {
    "It costs a cell, leaving NUM free": Line.spent_cell,
    "It costs a cell for (?:just )?NUM moves?, leaving NUM free": lambda s, n, left: (
        s.spent_cell(left) and s.leaves_cell(n)
    ),
    "It costs your last free cell": lambda s: s.spent_cell(0),
    "It costs your last free cell, but (?:only for|the card is out again in) NUM moves?": (
        lambda s, n: s.spent_cell(0) and s.leaves_cell(n)
    ),
}

COLUMN_COSTS = {
    "It costs an empty column, leaving NUM": Line.spent_column,
    "It costs your only empty column": lambda s: s.spent_column(0),
    "It frees a cell but costs an empty column, leaving NUM": lambda s, n: s.spent_column(n, 1),
    "It frees a cell but costs your only empty column": lambda s: s.spent_column(0, 1),
}

OTHER_COSTS = {
    "It costs no cell or column": Line.is_free,
    "It costs no cell or column, and just fits the run limit of NUM": lambda s, n: (
        s.is_free() and len(s.cards) == limit(s.before) == n
    ),
    "The run limit falls to NUM": lambda s, n: limit(s.before) > limit(s.after) == n,
    "The price is that CARD has no card left to go on": lambda s, c: (
        not is_home(s.after, c)
        and s.card in neighbours(c, 1)
        and all(is_home(s.after, onto) for onto in neighbours(c, 1))
    ),
}

PLAN_KINDS = {pattern: kind for kind, plans in PLANS.items() for pattern in plans}
REASONS = {pattern: test for plans in PLANS.values() for pattern, test in plans.items()}
REASONS |= GAINS | CELL_COSTS | COLUMN_COSTS | OTHER_COSTS


def holds(sentence, claims, line):
    pattern, blanks = read(sentence, claims)
    assert claims[pattern](line, *blanks), (sentence, line.before, line.moves[:12])
    return pattern


def check_reason(board, moves, text):
    """Checks each sentence, and that no cost goes unsaid. Returns the kind of plan."""
    line = Line(board, moves)
    instruction, *reasons = sentences(text)
    holds(instruction, INSTRUCTIONS, line)
    said = [holds(sentence, REASONS, line) for sentence in reasons]
    assert (line.cell_change < 0) == any(each in CELL_COSTS for each in said), text
    assert (line.column_change < 0) == any(each in COLUMN_COSTS for each in said), text
    return PLAN_KINDS[said[0]]


WARNINGS = {
    "Careful: sending CARD home now would lose": INSTRUCTIONS["Send CARD home"],
    "Careful: putting CARD in a cell now would lose": INSTRUCTIONS["Move CARD to a free cell"],
    "Careful: putting CARD on CARD now would lose": lambda s, c, onto: s.moved(
        c, len(s.cards), onto
    ),
    "Careful: putting CARD in an empty column now would lose": lambda s, c: s.moved(
        c, len(s.cards), None
    ),
}


def _is_needed(line, card, candidates):
    """The solver's win from before the move must put one of `candidates` on the card."""
    board = line.before
    for move in line.win_before():
        board = play(board, [move])
        if any(beneath(board, each) == card for each in candidates):
            return card == line.card and is_home(line.after, card)
    return False


def _is_stuck(line, board, card, buried):
    """No play from `board` moves `card`, and the line ends with it uncovered."""
    column = column_of(board, card)
    fixed = column[: column.index(card) + 1]
    positions = reachable(board, line.most_positions)
    line.was_walked = positions is not None
    never_moves = all(column_of(at, card)[: len(fixed)] == fixed for at in positions or ())
    return buried in fixed[:-1] and never_moves and fixed in line.end.columns


LOSSES = {
    "CARD takes your last free cell": lambda s, c: c == s.card and s.spent_cell(0),
    "CARD takes a cell, leaving NUM free": lambda s, c, n: c == s.card and s.spent_cell(n),
    "CARD fills your only empty column": lambda s, c: (
        c == s.card and s.spent_column(0, s.cell_change)
    ),
    "CARD fills an empty column, leaving NUM": lambda s, c, n: (
        c == s.card and s.spent_column(n, s.cell_change)
    ),
    "CARD goes home too early: CARD still needs it as a place": lambda s, c, child: _is_needed(
        s, c, [child]
    ),
    "CARD goes home too early: a (red|black) NUM still needs it as a place": (
        lambda s, c, colour, rank: _is_needed(
            s, c, [each for each in DECK if (RANK[each], IS_RED[each]) == (rank, colour == "red")]
        )
    ),
    "CARD covers CARD": lambda s, c, onto: s.moved(c, len(s.cards), onto),
    "CARD takes the place on CARD that CARD could have used": lambda s, c, onto, rival: (
        s.moved(c, len(s.cards), onto)
        and any(beneath(apply(s.before, each), rival) == onto for each in legal_steps(s.before))
    ),
    "Then no card can move, and CARD is left under CARD": lambda s, buried, c: (
        not any(legal_steps(s.after)) and _is_stuck(s, s.after, c, buried)
    ),
    "Whatever you play then, CARD has nowhere to go, so CARD stays buried under it": (
        lambda s, c, buried: _is_stuck(s, s.after, c, buried)
    ),
    "Every way on from there loses": lambda s: True,  # `check_refutation` has proved it
    "In one try, NUM moves? on, CARD has nowhere to go and CARD is buried for good": (
        lambda s, n, c, buried: len(s.moves) - 1 == n and _is_stuck(s, s.end, c, buried)
    ),
}


def check_refutation(solver, board, move, why, most_positions=600):
    """Checks each sentence. Returns whether its dead end was small enough to walk in full."""
    line = Line(board, [move, *why.line])
    line.end, line.was_walked, line.most_positions = line.at[-1], False, most_positions
    line.win_before = lambda: solver.solve(board).moves
    assert solver.solve(line.after).verdict == "unsolvable"
    for sentence in sentences(why.explanation):
        holds(sentence, LOSSES, line)
    assert all(card_name(card) in why.explanation for card in why.stuck)
    return line.was_walked
