"""The smallest phones, upright and on their sides."""

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import MENU, enter
from tests.browser.contests.steps import start
from tests.browser.positions import LONGEST_COLUMN
from tests.browser.replays import PlayedGame, watch
from tests.browser.tab import winning_moves
from tests.support.client import Player

UPRIGHT, SIDEWAYS = (320, 568), (568, 320)
# Controls and words that reach past the side of the screen, or of the panel that they are in.
CUT_OFF = """() => [...document.querySelectorAll("a, button, input, select, h1, h2, p, td, dd")]
  .filter((element) => {
    const { left, right, width } = element.getBoundingClientRect();
    const frame = (element.closest(".panel, dialog") ?? document.body).getBoundingClientRect();
    const isOutside = left < frame.left - 0.5 || right > frame.right + 0.5;
    return isOutside && width > 1 && element.checkVisibility();
  }).map((element) => element.outerHTML.slice(0, 80))"""
CARDS_UNDER = """(message) => {
  const over = message.getBoundingClientRect();
  return [...document.querySelectorAll(".card")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < over.right && right > over.left && top < over.bottom && bottom > over.top;
  }).map((card) => card.dataset.card);
}"""


def expect_to_fit(tab):
    assert tab.page.evaluate(CUT_OFF) == [], tab.path
    width = tab.page.evaluate("document.documentElement.scrollWidth")
    assert width == tab.page.viewport_size["width"], tab.path


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_the_replay_fits(device, server, size):
    game = PlayedGame(server, 8).play(" ".join(LONGEST_COLUMN)).send("abandon")
    tab = watch(device(size=size), f"{game.path}/replay?move={len(LONGEST_COLUMN)}")
    for pane in "Moves", "Review", "Share":
        tab.button(pane, within=".tabs").click()
        expect_to_fit(tab)
    for part in tab.button("Play from here"), tab.page.locator("#speed"):
        expect(part).to_be_in_viewport(ratio=1)
    if size == UPRIGHT:
        last = tab.card(tab.board()["columns"][1][-1])
        expect(last).to_be_in_viewport(ratio=0.99)
        last.click(trial=True)  # which fails if the rest of its run lies over it


def test_the_table_its_dialogs_and_the_other_pages_fit(device, server):
    tab = device(size=UPRIGHT).open("/deal/1")
    expect_to_fit(tab)
    for opener in "Share", "Records", "Settings", MENU:
        tab.button(opener).click()
        expect(tab.page.locator("dialog[open]")).to_be_visible()
        expect_to_fit(tab)
        tab.press("Escape")
    enter(tab, "Sign up", "narrow".ljust(30, "W"))
    tab.open("/deal/617").type(*winning_moves(617))
    tab.press("Enter")
    tab.expect_win()
    expect_to_fit(tab)

    maker = Player(server).http
    race, challenge = (
        "/contests/" + maker.post("contests", json={"kind": kind}).json()["id"]
        for kind in ("race", "friend")
    )
    pages = "/profile", "/account/", "/games/", "/import", "/help", "/lessons", "/lessons/moving"
    for path in *pages, "/deals?deal=8589934591", "/daily", "/contests/", race, challenge:
        tab.page.goto(path)
        expect_to_fit(tab)
    expect_to_fit(start(tab))


@pytest.mark.parametrize("size", [SIDEWAYS, (844, 390)])
def test_sideways_no_message_covers_a_card(device, size):
    tab = device(size=size, faulty_network=True).open("/deal/8")
    tab.type(*LONGEST_COLUMN, "42")
    expect(tab.message).to_be_in_viewport(ratio=1)
    expect_to_fit(tab)
    assert tab.message.evaluate(CARDS_UNDER) == []

    tab.page.context.set_offline(True)
    tab.press("Control+z")
    link = tab.page.locator("#link")
    expect(link).to_be_in_viewport(ratio=1)
    expect_to_fit(tab)
    assert link.evaluate(CARDS_UNDER) == []


def test_a_leaderboard_opens_on_its_first_row_and_can_be_changed(device):
    winner = enter(device().open("/"), "Sign up", "narrow-winner")
    winner.open("/deal/4003?difficulty=easy").type(*winning_moves(4003))
    winner.press("Enter")
    winner.expect_win()

    tab = device()
    for width, height in SIDEWAYS, UPRIGHT:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.goto("/leaderboards/easy?deal=4003")
        first = tab.page.locator("#leaderboard-rows tbody tr").first
        expect_to_fit(tab)
        expect(first).to_be_in_viewport(ratio=1)
    assert first.bounding_box()["y"] < height * 0.6

    tab.button("Filter").click()
    expect_to_fit(tab)
    tab.expect_accessible()
    tab.page.get_by_role("link", name="All wins", exact=True).click()
    tab.page.wait_for_url("**/*wins=*")
    expect(first).to_be_in_viewport(ratio=1)
