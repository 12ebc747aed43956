from playwright.sync_api import expect

from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, resolve
from games.rules.notation import parse_move
from tests.browser.tab import winning_moves


def test_focus_follows_the_move_and_the_result_is_announced(tab):
    announcer = tab.open("/deal/1").page.locator("#announcer")
    tab.press("ArrowDown", "Enter")
    expect(announcer).to_contain_text("Six of spades picked up. Can go to cell A, cell B")
    tab.press("Escape")
    expect(announcer).to_have_text("Put down.")

    tab.press("Tab", "f")
    expect(announcer).to_have_text("Nine of clubs to cell A. Uncovered the eight of spades.")
    expect(tab.button("eight of spades, column 2")).to_be_focused()
    tab.press("Control+z")
    expect(tab.button("nine of clubs, column 2")).to_be_focused()
    tab.press("Control+y")
    tab.expect_at("9C", "a")
    tab.press("Meta+z", "Meta+Shift+z", "End", "Tab")
    tab.expect_at("9C", "a")
    expect(tab.button("New Deal")).to_be_focused()


def test_the_query_keys_read_the_board(tab):
    tab.open("/deal/1").type("5a", "wah")
    expect(tab.message).to_have_text("Ace of hearts, column 7, under 3 cards.")
    tab.type("r")
    expect(tab.message).to_contain_text("Column 1: jack of diamonds, king of diamonds, two of")
    tab.type("t")
    expect(tab.message).to_contain_text("Cell A: six of clubs. Cell B: empty.")
    tab.type("m")
    expect(tab.message).to_have_text(
        "Eight of hearts, column 5 to column 2. Empty: cell B, cell C, cell D."
    )
    tab.type("s")
    expect(tab.message).to_contain_text("You can move 4 cards at once.")
    tab.type("3x")
    expect(tab.message).to_contain_text("“3x” is not a move.")


def test_a_typed_move_into_an_empty_column_waits_for_its_count(tab):
    board, moves = deal(617), iter(winning_moves(617))
    tab.open("/deal/617")
    while not (runs := [step.text for step in legal_steps(board) if step.text.endswith("v2")]):
        step = resolve(board, parse_move(next(moves)))
        tab.type(step.text)
        board = apply(board, step)
    bare = runs[0][:2]

    tab.type(bare)
    expect(tab.message).to_contain_text("Enter moves one card")
    tab.type("v2")
    assert tab.agreed_state()["line"][-1] == [runs[0]]
    tab.press("Control+z", *bare, "Enter")
    assert tab.agreed_state()["line"][-1] == [bare]


def test_axe_finds_no_violation(device):
    tab = device(faulty_network=True).open("/deal/1")
    tab.type("6a", "6b", "6h", "bh")
    tab.expect_accessible_in_both_themes()
    for action in "choose-deal", "share", "records", "settings", "help":
        tab.page.locator(f'header [data-action="{action}"]').click()
        tab.expect_accessible_in_both_themes()
        tab.press("Escape")
    tab.page.goto("/deal/0")
    tab.expect_accessible_in_both_themes()
