"""The preferences that make the board easier on the eye and the thumb."""

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import switch
from tests.browser.contests.steps import start
from tests.browser.positions import BLOCKING, LONGEST_COLUMN
from tests.browser.tab import winning_moves
from tests.support.client import Player

ROW = "abcdCDHS"
# Axe cannot judge text on a gradient, so this finds the lowest contrast of an ink on the felt.
LOWEST_CONTRAST = """() => {
  const luminance = (name) => {
    const hex = getComputedStyle(document.body).getPropertyValue(name);
    const [r, g, b] = hex.match(/\\w\\w/g).map((pair) => parseInt(pair, 16) / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  return Math.min(...["--on-felt", "--on-felt-soft"].flatMap((ink) =>
    ["--felt", "--felt-edge", "--chrome"].map((ground) => luminance(ink) / luminance(ground))));
}"""
RANK_SIZE = "(card) => parseFloat(getComputedStyle(card.querySelector('.rank')).fontSize)"
CLIPPED_INDICES = """() => [...document.querySelectorAll(".card")].filter((card) => {
  const parts = [card, ...card.querySelector(".strip").children];
  const [box, rank, suit] = parts.map((part) => part.getBoundingClientRect());
  const shows = (y) => document.elementFromPoint(rank.x + rank.width / 2, y) === card;
  const fits = rank.right <= suit.left + 1 && suit.right <= box.right;
  return !(fits && shows(rank.top + 3) && shows(rank.bottom - 2));
}).map((card) => card.dataset.card)"""


def phone(device, size=(390, 844)):
    return device(size=size, has_touch=True, is_mobile=True)


def enter_a_contest(tab, server):
    contest = Player(server).http.post("contests", json={"kind": "friend"}).json()
    tab.page.goto(f"/contests/{contest['id']}")
    start(tab)


def test_a_hidden_clock_is_neither_shown_nor_read_until_the_game_is_over(tab):
    switch(tab.open("/deal/617"), "Hide clock and score")
    counters = tab.reload().page.locator("#time:visible, #score:visible")
    tab.press("s")
    expect(tab.message).to_contain_text("0 moves, 0 undos")
    expect(counters).to_have_count(0)
    tab.type(*winning_moves(617))
    tab.press("Enter")
    tab.expect_win()
    expect(counters).to_have_count(2)


def test_the_marks_follow_what_the_foundations_need(tab):
    assert tab.open("/deal/1").marked("needed") == set()
    switch(tab, "Mark the next cards")
    assert tab.marked("needed") == {"AC", "AD", "AH", "AS"}
    tab.type("6a", "6b", "6h")
    assert tab.marked("needed") == {"2C", "AD", "AH", "AS"}
    assert tab.card("2C").get_attribute("aria-label").endswith(", needed next")
    tab.press("Control+z")
    assert tab.marked("needed") == {"AC", "AD", "AH", "AS"}


def test_a_contest_marks_no_cards_but_may_hide_its_clock(tab, server):
    switch(tab.open("/deal/1"), "Mark the next cards")
    switch(tab, "Hide clock and score")
    enter_a_contest(tab, server)
    assert tab.marked("needed") == set()
    tab.press("s")
    expect(tab.message).to_contain_text("0 moves. You can move")
    expect(tab.page.locator("#time")).to_be_hidden()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_felt_is_kept_and_its_text_can_be_read(device, theme):
    tab = device(color_scheme=theme).open("/deal/1")
    tab.button("Settings").click()
    grounds = set()
    for felt in "Blue", "Wine", "Green", "Slate":
        with tab.page.expect_response("**/preferences"):
            tab.page.get_by_role("radio", name=felt).check()
        grounds.add(tab.page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert tab.page.evaluate(LOWEST_CONTRAST) >= 4.5, felt
    tab.expect_accessible("#settings-dialog")
    assert len(grounds) == 4
    expect(tab.reload().page.locator("html")).to_have_attribute("data-felt", "slate")


@pytest.mark.parametrize(
    ("size", "gain"), [((320, 568), 1.1), ((844, 390), 1.1), ((1366, 768), 1.5)]
)
def test_large_print_is_larger_and_fits_a_19_card_column(device, size, gain):
    tab = device(size=size).open("/deal/8")
    tab.type(*LONGEST_COLUMN)
    columns = tab.agreed_state()["board"]["columns"]
    packed, exposed = tab.card(columns[1][5]), tab.card(columns[1][-1])
    before = packed.evaluate(RANK_SIZE), exposed.evaluate(RANK_SIZE)
    switch(tab, "Large-print deck")
    assert packed.evaluate(RANK_SIZE) >= gain * before[0]
    assert exposed.evaluate(RANK_SIZE) >= 1.35 * before[1]
    assert tab.page.evaluate(CLIPPED_INDICES) == []


def test_an_upright_phone_has_the_cells_at_the_foot_unless_asked_not_to(device):
    tab = phone(device).open("/deal/1")
    assert min(tab.point(pile)[1] for pile in ROW) > 844 * 0.75
    tab.tap("6S", "a")
    tab.expect_at("6S", "a")
    tab.swipe(tab.point("9C"), tab.point("b"))
    tab.expect_at("9C", "b")
    switch(tab, "Cells at the bottom", False)
    assert max(tab.point(pile)[1] for pile in ROW) < tab.point("1")[1]


def test_the_keys_find_the_cells_under_the_columns(device):
    tab = phone(device).open("/deal/1")
    tab.card("6S").focus()
    for key, element in [
        ("ArrowDown", tab.pile("a")),
        ("ArrowDown", tab.pile("a")),
        ("Shift+Tab", tab.card("TC")),
        ("Tab", tab.pile("a")),
        ("ArrowUp", tab.card("6S")),
    ]:
        tab.press(key)
        expect(element).to_be_focused()


@pytest.mark.parametrize("size", [(320, 568), (390, 844)])
def test_the_dock_and_messages_neither_cover_nor_move_the_cells(device, size):
    tab = phone(device, size).open("/deal/1")
    row = [tab.point(pile) for pile in ROW]
    tab.type(*BLOCKING, "i", "12")
    for part in tab.page.locator("#curio"), tab.message:
        expect(part).to_be_visible()
        box = part.bounding_box()
        assert box["y"] + box["height"] <= tab.pile("a").bounding_box()["y"]
    assert [tab.point(pile) for pile in ROW] == row


def test_undo_is_on_the_side_of_the_thumb(device):
    def across(name):
        return tab.button(name, within=".tools").bounding_box()["x"]

    tab = phone(device).open("/deal/1")
    assert across("New Deal") < across("Undo") < across("Hint")
    switch(tab, "Left-handed layout")
    assert across("New Deal") > across("Undo") > across("Hint")
