"""Deal 1 exposes 6S 9C 2H 6H 6C 3D 8C TC, and column 6 ends 2C 3D over AC and AS."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import LONGEST_COLUMN

# Reads the page at the end of a tap, and again after a key that comes before any frame.
WATCH_TAP = """() => addEventListener("pointerup", () => {
  const read = () => [
    document.querySelector('[data-card="6S"]').dataset.at,
    document.querySelector("#table").dataset.unsaved,
    document.querySelector("#moves").textContent,
    document.querySelector('.board [tabindex="0"]').dataset.card,
  ];
  window.seen = [read()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
  seen.push(read());
})"""


def test_a_chosen_card_lights_its_destinations_until_it_is_put_down(tab):
    tab.open("/deal/1").type("5a", "5b")
    tab.click("6C")
    assert tab.marked("held") == {"6C"}
    assert tab.marked("lit") == {"c", "d"}

    tab.page.wait_for_timeout(450)  # any sooner is a double click
    tab.click("6C")
    assert tab.marked("held") == tab.marked("lit") == set()
    tab.click("7S")
    expect(tab.message).to_contain_text("do not run down")


def test_a_tap_moves_the_cards_first_and_the_next_key_finds_the_rest_done(tab):
    tab.open("/deal/1").click("6S")
    tab.page.evaluate(WATCH_TAP)
    tab.click("a")
    at_tap, at_key = tab.page.evaluate("seen")
    assert at_tap[:3] == ["a", "1", "0"]
    assert at_key == ["a", "1", "1", "6S"]


def test_a_refused_move_says_why_and_sends_nothing(tab):
    tab.open("/deal/1").click("6S", "9C")
    expect(tab.message).to_contain_text("The six of spades cannot go on the nine of clubs")
    tab.drag("2H", tab.point("H"))
    expect(tab.message).to_have_text("The two of hearts cannot go home before the ace of hearts.")
    assert tab.agreed_state()["version"] == 1


def test_the_chosen_card_decides_how_many_move(tab):
    tab.open("/deal/8").type(*LONGEST_COLUMN[:3])
    run = tab.board()["columns"][1][-3:]
    expect(tab.page.locator("#run-limit")).to_have_text("4")
    tab.click(run[0])
    assert tab.marked("held") == set(run)
    tab.click("b")
    expect(tab.message).to_have_text("Only one card at a time can go there.")


def test_a_double_click_goes_home_or_else_to_a_cell(tab):
    tab.open("/deal/1")
    for card, pile in ("3D", "a"), ("2C", "b"), ("AC", "h"), ("2C", "h"):
        tab.page.mouse.dblclick(*tab.point(card))
        tab.expect_at(card, pile)
    tab.page.mouse.dblclick(*tab.point("3D"))
    expect(tab.message).to_contain_text("cannot go home before the ace of diamonds")
    assert tab.agreed_state()["moves"] == 4


def test_a_tap_that_drifts_six_pixels_selects_and_a_double_tap_moves(device):
    phone = device(size=(360, 640), has_touch=True, is_mobile=True).open("/deal/1")
    x, y = phone.point("6S")
    phone.swipe((x, y), (x + 6, y))
    assert phone.marked("held") == {"6S"}
    phone.tap("a")
    phone.expect_at("6S", "a")

    phone.swipe(phone.point("9C"), phone.point("b"))
    phone.expect_at("9C", "b")

    touch = phone.page.context.new_cdp_session(phone.page)
    x, y = phone.point("2H")
    now = phone.page.evaluate("Date.now()") / 1000
    for turn in range(4):
        kind, points = ("touchEnd", []) if turn % 2 else ("touchStart", [{"x": x, "y": y}])
        event = {"type": kind, "touchPoints": points, "timestamp": now + turn * 0.05}
        touch.send("Input.dispatchTouchEvent", event)
    phone.expect_at("2H", "c")


def test_a_drop_anywhere_over_the_column_lands(tab):
    tab.open("/deal/1").type("5a")
    column, area = tab.pile("2").bounding_box(), tab.page.locator("#board").bounding_box()
    for x in column["x"] + 1, column["x"] + column["width"] - 1:
        for y in column["y"] + 1, column["y"] + 200, area["y"] + area["height"] - 2:
            tab.drag("8H", (x, y))
            tab.expect_at("8H", "2")
            tab.press("Control+z")
            tab.expect_at("8H", "5")


def test_a_drop_on_nothing_puts_the_card_back(tab):
    before = tab.open("/deal/1").board()
    tab.drag("6S", (3, 300))
    assert tab.marked("dragged") == tab.marked("held") == set()
    assert tab.agreed_state()["board"] == before


def test_input_that_races_the_animation_leaves_the_servers_52_cards(device):
    tab = device(reduced_motion="no-preference").open("/deal/1").settled()
    opening, grip = tab.board(), tab.point("6S")
    tab.set_switch("Auto-play", True)
    tab.type("6a", "6b")
    tab.page.mouse.move(*grip)
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.point("d"))
    assert tab.marked("dragged") == {"6S"}
    tab.keyboard.down("Control")
    for _ in range(12):
        tab.keyboard.down("z")
    tab.page.mouse.up()

    state = tab.agreed_state()
    assert (state["board"], state["undos"]) == (opening, 2)
    expect(tab.page.locator("[data-card]")).to_have_count(52)


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=["upright", "sideways"])
def test_every_rank_of_a_19_card_column_shows_on_a_phone(device, size):
    phone = device(size=size, has_touch=True, is_mobile=True).open("/deal/8")
    phone.type(*LONGEST_COLUMN)
    assert len(phone.agreed_state()["board"]["columns"][1]) == 19

    unreadable = phone.page.evaluate(
        """() => [...document.querySelectorAll("[data-card]")].filter((card) => {
          const area = document.getElementById("board").getBoundingClientRect();
          const box = card.getBoundingClientRect();
          const rank = card.querySelector(".rank").getBoundingClientRect();
          const shows = (y) => document.elementFromPoint(rank.x + rank.width / 2, y) === card;
          const fits = box.left >= 0 && box.right <= area.right && box.bottom <= area.bottom;
          return !(fits && rank.height >= 13 && shows(rank.top + 3) && shows(rank.bottom - 2));
        }).map((card) => card.dataset.card)"""
    )
    assert unreadable == []
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tuple(phone.page.evaluate(page_size)) == size
