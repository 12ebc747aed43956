"""A paste gives exactly its game, or a refusal. It never gives another game."""

import random
import re

import pytest

from games.formats.boards import write_board
from games.formats.export_text import write_paste
from games.formats.understanding import understand
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.rules.moves import apply, legal_steps
from tests.support import fc_solve

SYMBOLS = str.maketrans({"C": "♣\ufe0f", "D": "♦", "H": "♥", "S": "♠"})


def rows(board, between, gap, width=0):
    depth = max(map(len, board.columns))
    grid = [[c[row] if row < len(c) else gap for c in board.columns] for row in range(depth)]
    lines = [between.join(card.ljust(width) for card in row).rstrip() for row in grid]
    return "\n".join([*write_board(board).splitlines()[:2], *lines, ""])


BOARDS = {
    "ours": write_board,
    "lower case": lambda board: write_board(board).lower(),
    "symbols": lambda board: write_board(board).replace(" T", " 10").translate(SYMBOLS),
    "bare columns": lambda board: write_board(board).replace("\n: ", "\n"),
    "rows": lambda board: rows(board, " ", "  "),
    "wide rows": lambda board: re.sub(r"T(.) (?= |$)", r"10\1", rows(board, " ", "", 3)),
    "rows with marks": lambda board: rows(board, " ", "--"),
    "rows in a sheet": lambda board: rows(board, "\t", ""),
    "rows as csv": lambda board: rows(board, ",", "").replace("\n", "\r\n"),
}
MOVES = {
    "spaces": " ".join,
    "capitals": lambda moves: ", ".join(moves).upper(),
    "one a line": "\n".join,
    "numbered": lambda moves: "\n".join(f"{n}. {move}" for n, move in enumerate(moves, 1)),
    "numbered tightly": lambda moves: " ".join(f"{n}.{move}" for n, move in enumerate(moves, 1)),
    "arrows": lambda moves: " ".join(f"{move[0]}->{move[1:]}" for move in moves),
    "unspaced": lambda moves: "1. " + "".join(moves),
    "f for home": lambda moves: " ".join(moves).replace("h", "F"),
}
TITLES = ["#{}", "Game {}", "FreeCell deal no. {:,}, a nice one", "Solution to {}", "ms{}"]
# None of these can turn a game into another well-written one.
JUNK = ["z", "9", "?", "x7", " 9z ", " oops ", "\n8e\n", "\n9x 1y\n", "é", "(", "\0"]


def random_line(seeded, board, length):
    steps = []
    while len(steps) < length and (legal := list(legal_steps(board))):
        steps.append(seeded.choice(legal))
        board = apply(board, steps[-1])
    return steps, board


def cases():
    """Each text with its cells, and the layout and moves that it stands for."""
    seeded = random.Random(13)
    for _ in range(1500):
        number, cells = seeded.randint(1, 10**6), seeded.choice([0, 1, 2, 3, 4, 4, 4])
        layout, is_numbered = deal(number, cells), seeded.random() < 0.3
        if not is_numbered:
            layout = random_line(seeded, layout, seeded.choice([0, 3, 30, 120]))[1]
        steps = random_line(seeded, layout, seeded.randint(2, 12))[0]
        written = write_paste(None, layout, steps).rpartition("written.")[2].split()
        form = seeded.choice(list(BOARDS))
        start = seeded.choice(TITLES).format(number) if is_numbered else BOARDS[form](layout)
        moves = seeded.choice(list(MOVES.values()))(written) if written else ""
        joint = seeded.choice(["\n", "\n\n", " "]) if is_numbered else "\n"
        yield start + joint + moves, cells, layout, [step.text for step in steps]


def game_in(text, cells):
    found = understand([text], None, cells)
    return found.layout, found.reading.moves


def test_every_accepted_form_gives_its_game():
    for text, cells, layout, moves in cases():
        assert game_in(text, cells) == (layout, moves), text


def test_a_damaged_paste_gives_its_game_or_a_refusal():
    seeded, refused = random.Random(14), 0
    for text, cells, layout, moves in cases():
        lines = text.split("\n")
        # A title's words and digits are free, so damage begins after it.
        first = len(lines[0]) + 1
        at = seeded.randrange(first, len(text)) if first < len(text) else len(text)
        junk = seeded.choice(JUNK)
        if first < len(text):
            damaged = text[:at] + junk + text[at + seeded.randint(0, 1) * (len(junk) == 1) :]
            try:
                assert game_in(damaged, cells) == (layout, moves), damaged
            except BadInput:
                refused += 1
    assert refused > 1000


def from_one(output):
    """As the solver's web page words it."""
    for index in range(7, -1, -1):
        for pile in "stack", "freecell":
            output = output.replace(f"{pile} {index}", f"{pile} {index + 1}")
    return output


SOLVER_FORMS = {
    **{
        options: (options, str)
        for options in ["", "-p", "-p -t", "-m", "-m -sn", "-m -snx", "-sam", "-sam -p -t -sn -sel"]
    },
    "from one": ("-m", from_one),
    "symbols": ("-sam -p", lambda output: from_one(output).partition("=-\n")[2].translate(SYMBOLS)),
}


@pytest.mark.parametrize("form", SOLVER_FORMS)
def test_freecell_solvers_output_imports_as_a_win(form):
    options, reworded = SOLVER_FORMS[form]
    wins = 0
    for number in range(1, 400):
        cells = 2 + number % 3
        output = fc_solve.run(deal(number, cells), "-l", "lg", "-mi", "20000", *options.split())
        if "This game is solveable" not in output:
            with pytest.raises(BadInput, match="holds no solution"):
                understand([output], number, cells)
            continue
        text = reworded(output.partition("This game")[0] if form == "symbols" else output)
        has_board = not options.startswith("-m")
        found = understand([text], *((None, None) if has_board else (number, cells)))
        assert (found.layout, found.reading.wins) == (deal(number, cells), True), number
        if (wins := wins + 1) == 200:
            return
    pytest.fail("Too few of the deals were solved")


def test_the_solvers_long_lines_of_bare_moves_import_as_wins():
    wins = 0
    for number in range(1, 61):
        output = fc_solve.run(deal(number), "-mi", "60000", "-m", "-sn")
        if "This game is solveable" in output:
            assert understand([output], number, None).reading.wins, number
            wins += 1
    assert wins > 40
