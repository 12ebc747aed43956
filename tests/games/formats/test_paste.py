from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.formats.boards import write_board
from games.formats.paste import read_paste
from games.formats.readings import best_reading
from games.formats.understanding import understand
from games.rules.deals import deal
from games.rules.errors import BadInput
from games.rules.moves import play
from tests.support import fc_solve
from tests.support.boards import board

MOVES = ["6a", "6b", "3c", "13v2"]
OUTPUT_FORMS = ["", "-p", "-p -t", "-m", "-m -sn", "-m -snx", "-sam", "-sam -p -t -snx -sel"]


def moves_of(paste):
    return [each.move for each in paste.moves]


@pytest.mark.parametrize(
    "text",
    [
        "#617 A Title\n6a 6b\n3c 13v2",
        "\ufeffGame 617, as it is usually won\r\n\r\n6A, 6B, 3C, 13V2\r\n",
        "617 A Title\n1. 6a\n2. 6b\n3) 3-c\n4: 1->3v2",
        "Deal: 617\n6a;6b;;\n3c\t13v2\n# the end",
    ],
)
def test_a_solution_is_read_as_people_paste_it(text):
    paste = read_paste(text)
    assert (paste.deal, paste.board, moves_of(paste)) == (617, None, MOVES)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_board_ends_where_it_is_a_whole_deck_though_moves_look_like_cards(case):
    paste = read_paste(case(f"My game\n{write_board(deal(1))}3c 4d\n5h"))
    assert (paste.board, moves_of(paste)) == (deal(1), ["3c", "4d", "5h"])


@pytest.mark.parametrize("options", OUTPUT_FORMS)
def test_freecell_solvers_output_is_read_whole(options):
    layout = play(deal(617), ["7c", "7a"])
    output = fc_solve.run(layout, "-l", "lg", *options.split())
    paste = read_paste("$ fc-solve board.txt\n" + output.replace("\n", "\r\n"))
    assert paste.board == (None if options.startswith("-m") else layout)
    assert best_reading(layout, paste.spellings).wins


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6a 6b\n3c 9z", "Line 2: “9z” is not a move"),
        ("6a zz", "Line 1: “zz” is not a move"),
        ("\nhello", "Line 2: “hello” is not a move"),
        (write_board(deal(1)).replace("JD", "JH") + "6a", "Missing: JD. Repeated: JH."),
        ("6a " * 10_001, "at most 10,000 moves"),
        ("6a 6b\n6h 6h 6h", "Line 2: move 5, 6h, cannot be played. The queen of clubs cannot"),
    ],
    ids=range(6),
)
def test_an_error_names_the_line_and_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        best_reading(deal(1), read_paste(text).spellings)


@pytest.mark.parametrize(
    ("home", "meant"), [((0, 0, 0, 6), "12"), ((0, 0, 7, 0), "12v2"), ((0, 4, 0, 0), "12v4")]
)
def test_a_bare_move_into_an_empty_column_means_what_makes_the_rest_legal(home, meant):
    position = board("5D 9S 8H 7S 6D\n-\n-", cells="- KD KH QS", home=home)
    assert best_reading(position, read_paste("12 1h").spellings).moves == [meant, "1h"]


SAMPLE = f"#617 A Title\n{write_board(deal(617))}7a 7b 13v2\n"
PIECES = ["\n", ":", "--", " H-0 C-0 D-0 S-0", "-=-=-=-=-=-=-=-=-=-=-=-\n", "\n" + "=" * 20 + "\n"]
PIECES += [
    "Move 99 cards from stack 9 to freecell 7",
    "Move: ",
    "Freecells:",
    "#",
    "10",
    "9" * 5000,
]


@given(
    st.lists(st.text(max_size=8) | st.sampled_from(PIECES)),
    st.integers(0, len(SAMPLE)),
    st.booleans(),
)
def test_any_text_gives_a_result_or_a_message(pieces, at, alone):
    junk = "".join(pieces)
    with suppress(BadInput):
        paste = read_paste(junk if alone else SAMPLE[:at] + junk + SAMPLE[at:])
        reading = best_reading(paste.board or deal(617), paste.spellings)
        assert len(reading.moves) == len(paste.moves)


@pytest.mark.parametrize(
    ("text", "number", "moves"),
    [
        ("#617 83 53 6a 6b", 617, "83 53 6a 6b"),
        ("#617\n1.83 2.53", 617, "83 53"),
        ("#1\n3a327b3c", 1, "3a 32 7b 3c"),
        ("Game #25 904", 25904, ""),
        ("https://cards.example/deal/617\n83", 617, "83"),
        ("#5 125 moves\n53 6a", 5, "53 6a"),
        ("Solution to 617\n83 53", 617, "83 53"),
        ("#617\nSolution: 83\n53", 617, "83 53"),
        ("ms100000\n6F", 100_000, "6h"),
        ("#617 Chad, Washington DC, 1998\n83", 617, "83"),
        ("617\n83\n53", 617, "83 53"),
        ("617: 83 53", 617, "83 53"),
        ("Deal 617 solved in 2 moves: 83 53", 617, "83 53"),
        ("$ make-microsoft-freecell-board -t 12 | fc-solve -mi 60000 -m -sn\n1a", 12, "1a"),
    ],
)
def test_a_title_gives_up_its_deal_and_keeps_no_move(text, number, moves):
    paste = read_paste(text)
    assert (paste.deal, moves_of(paste)) == (number, moves.split())


@pytest.mark.parametrize(
    ("text", "number", "message"),
    [
        ("#617\n8e\n83 53", None, "Line 2: “8e” is not a move"),
        ("#617\ncolumn 8 to column 3", None, "Line 2: Moves in words are not read"),
        ("#617\nFour of hearts to a free cell", None, "Line 2: Moves in words are not read"),
        ("Column 1: JD KD 2S 4C 3S 6D 6S", None, "Line 1: Leave out the label “Column 1”"),
        ("JD KD 2S\n9H 9S 9D\n5S QD 9S", None, "Line 3: That is not one whole deck"),
        ("26 2z", 7851, "Line 1: “2z” is not a move"),
        ("#617 83 53 oops 6a", None, "Line 1: “oops” is not a move"),
        ("#617\n1. 83\n2. 53\n4. 6b", None, "Line 4: Move number 4 cannot follow number 2"),
        ("#617\n83. 53", None, "Line 2: “83” is neither a move nor its number"),
        ("#617\n83 53\n#618\n1a", None, "Line 3: Another deal begins here"),
        ("#1\n\nI could not solve this game.", None, "Line 3: .* holds no solution"),
        ("#2\n6a", 1, "Line 1: That names more than one deal: 1 and 2"),
    ],
)
def test_no_line_is_dropped_in_silence(text, number, message):
    with pytest.raises(BadInput, match=message):
        understand([text], number, None)


def test_52_cards_on_one_line_are_a_deal_in_either_order_or_are_refused():
    for number in 1, 617, 999_999, 1_000_000:
        columns = deal(number).columns
        across = [cards[row] for row in range(7) for cards in columns if row < len(cards)]
        for cards in across, sum(columns, ()):
            assert read_paste(" ".join(cards)).board == deal(number)
    with pytest.raises(BadInput, match="across the board or down it"):
        read_paste(" ".join(sum(deal(2**32).columns, ())))


@pytest.mark.parametrize(
    ("heading", "cells"), [("- - -", 3), ("- -", 2), ("-", 4), ("", 4), ("           ", 3)]
)
def test_a_board_that_shows_its_empty_cells_has_that_many(heading, cells):
    text = write_board(deal(1)).replace("- - - -", heading)
    assert read_paste(text).board == deal(1, cells)
    assert read_paste(text, cells=0).board == deal(1, 0)


def test_a_code_fence_from_a_forum_is_no_part_of_the_game():
    assert read_paste("```text\n#1\n6a 6b\n```").moves == [("6a", 3), ("6b", 3)]


@pytest.mark.parametrize(
    ("text", "cells"),
    [("Game 617, three free cells", 3), ("Game 617 no free cells", 0), ("#617\nFree cells: 2", 2)],
)
def test_a_title_gives_the_cells_as_people_write_them(text, cells):
    assert (read_paste(text).deal, read_paste(text).cells) == (617, cells)
