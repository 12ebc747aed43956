import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats.boards import write_board
from games.formats.paste import read_board
from games.rules.deals import deal
from games.rules.errors import BadInput
from tests.support.boards import wander

LAYOUT = deal(617)
COLUMNS = "\n".join(" ".join(column) for column in LAYOUT.columns)
ROWS = "\n".join(" ".join(c[row] for c in LAYOUT.columns if row < len(c)) for row in range(7))
SYMBOLS = str.maketrans({"C": "♣\ufe0f", "D": "♦", "H": "♥\ufe0f", "S": "♠", "T": "10"})

SPELLINGS = {
    "plain": lambda text: text,
    "lower case": str.lower,
    "symbols": lambda text: text.translate(SYMBOLS),
    "commas": lambda text: text.replace(" ", ", "),
    "spreadsheet": lambda text: "\ufeff" + text.replace(" ", ";").replace("\n", ";;\r\n;;;\r\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no spaces": lambda text: text.replace(" ", ""),
    "title": lambda text: f"FreeCell game #617\n\n{text}\n\n",
    "headings": lambda text: f"Founds: H-0 C-0 D-0 S-0\nFC:\n{text}",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("text", [COLUMNS, ROWS], ids=["columns", "rows"])
def test_a_board_is_read_as_people_paste_it(text, spelling):
    assert read_board(SPELLINGS[spelling](text)) == LAYOUT


def test_writing_then_reading_is_the_identity():
    seeded = random.Random(3)
    for cells in (1, 2, 3, 4) * 5:
        for position in wander(seeded, cells):
            assert read_board(write_board(position), cells) == position


def test_foundations_and_empty_columns_are_read():
    position = read_board("Foundations: H-Q C-K S-J D-K\nFreecells: - KH\n:\n: KS QS")
    assert (position.foundations, position.cells) == ((13, 13, 12, 11), (None, "KH", None, None))
    assert position.columns[:3] == ((), ("KS", "QS"), ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no cards"),
        (COLUMNS.replace("7D", "7H"), "Missing: 7D. Repeated: 7H."),
        (COLUMNS.replace("AD", "1D"), "Line 2: “1D” is not a card"),
        (COLUMNS.replace(" ", "\n", 1), "9 lines"),
        ("Foundations: X-2\n" + COLUMNS, "Line 1: “X-2” is not a foundation"),
        ("Freecells: - - - - AS\n" + COLUMNS, "with 4 cells"),
        (COLUMNS.rstrip() + " (the one on the far right of it)", "Line 8: “.the” is not a card"),
    ],
)
def test_an_error_names_the_line_or_the_cards(text, message):
    with pytest.raises(BadInput, match=message):
        read_board(text)


@given(st.text(), st.integers(0, len(COLUMNS)), st.integers(0, 20))
def test_any_text_gives_a_whole_deck_or_a_message(junk, at, length):
    with suppress(BadInput):
        assert len(set(read_board(COLUMNS[:at] + junk + COLUMNS[at + length :]).all_cards())) == 52


def test_a_terminals_colours_are_ignored():
    coloured = re.sub(r"\w[DH]", "\x1b[1;31m\\g<0>\x1b[0m", COLUMNS)
    assert read_board(coloured) == read_board(COLUMNS)
