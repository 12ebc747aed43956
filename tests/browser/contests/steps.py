"""Entering, playing and checking contests as a player would."""

from playwright.sync_api import expect

from games.rules.board import Board
from tests.browser.tab import line_from
from tests.support.fc_solve import solution_of

MARKUP = "<img src=x>&amp;<b>"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
COPIED = "navigator.clipboard.readText()"


def heading(tab, name):
    return tab.page.get_by_role("heading", name=name)


def link(tab, name):
    return tab.page.get_by_role("link", name=name, exact=True)


def start(tab, name=None):
    if name:
        tab.page.get_by_label("Your name").fill(name)
    tab.button("Start the clock and deal").click()
    return tab.connected()


def join(tab, path, name):
    tab.page.goto(path)
    tab.page.get_by_label("Your name").fill(name)
    tab.button("Join the race").click()
    expect(tab.button("Leave")).to_be_visible()
    return tab


def give_up(tab):
    tab.button("Give up", within=".tools").click()
    tab.button("Give up", within="#give-up-dialog").click()
    expect(heading(tab, "You gave up")).to_be_visible()


def way_to_win(tab):
    """Worked out from the opening layout on the screen, which is all that an entrant has."""
    shown = tab.settled().board()
    board = Board(tuple(map(tuple, shown["columns"])), tuple(shown["cells"]))
    return [text for text, _, _ in line_from(board, solution_of(board))]


def play(tab, moves):
    tab.type(*moves)
    # Only a move into an empty column can still be waiting for its count.
    if "Enter moves one card" in tab.message.inner_text():
        tab.press("Enter")


def passes_axe(tab):
    """In both themes, and with nothing wider than the window."""
    tab.expect_accessible_in_both_themes()
    assert tab.page.evaluate(OVERFLOW) == 0
