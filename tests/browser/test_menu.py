"""The header and the menu that every page shares."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import MENU, enter, follow_menu
from tests.browser.contests.steps import start
from tests.browser.replays import PlayedGame, watch
from tests.browser.tab import UNTIL_SEEN
from tests.support.client import Player

# Each feature's name in the menu, and how its address begins.
FEATURES = {
    "Deals in order": "/deals",
    "Daily": "/daily",
    "The ladder": "/ladder",
    "Contests and races": "/contests/",
    "Puzzles": "/puzzles",
    "Lessons": "/lessons",
    "Tournaments": "/contests/#tournaments",
    "Clubs": "/clubs",
    "Leaderboards": "/leaderboards/",
    "Games to watch": "/games/",
    "Import": "/import",
    "Profile and records": "/profile",
    "Sign in": "/account/sign-in",
    "Sign up": "/account/sign-up",
}
LINKS = "(links) => links.map((link) => [link.textContent.trim(), link.pathname])"


def open_menu(tab):
    tab.button(MENU).click()
    menu = tab.page.get_by_role("dialog", name=MENU)
    expect(menu).to_be_visible()
    return menu


def challenge(server):
    return "/contests/" + Player(server).http.post("contests", json={"kind": "friend"}).json()["id"]


def test_every_kind_of_page_has_one_header_and_the_same_menu(device, server):
    tab = device(size=(320, 568), faulty_network=True)

    def menu_here():
        expect(tab.page.get_by_role("banner")).to_have_count(1)
        links = open_menu(tab).get_by_role("link").evaluate_all(LINKS)
        tab.press("Escape")
        return links

    tab.open("/")
    on_the_board = menu_here()
    replay = PlayedGame(server, 1).play("1a").send("abandon").path + "/replay"
    pages = "/help", "/settings", "/lessons/moving", "/account/sign-in", "/nowhere"
    for path in *pages, replay, challenge(server):
        tab.page.goto(path)
        assert menu_here() == on_the_board, path
    start(tab)
    assert menu_here() == on_the_board


@pytest.mark.parametrize("size", [(320, 568), (1366, 768)])
def test_each_feature_is_two_presses_from_the_board(device, size):
    tab = device(size=size).open("/")
    for link in open_menu(tab).get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)
    for name, path in FEATURES.items():
        follow_menu(tab.open("/"), name)
        tab.page.wait_for_url(re.compile(path))
    game = tab.open("/").path
    for name in "Settings", "How to play":
        follow_menu(tab, name)
        expect(tab.page.get_by_role("dialog", name=name)).to_be_visible()
        tab.press("Escape")
        expect(tab.button(MENU)).to_be_focused()
    assert tab.path == game


@pytest.mark.parametrize(("theme", "size"), [("light", (320, 568)), ("dark", (1366, 768))])
def test_axe_finds_nothing_in_the_header_the_menu_or_settings(device, theme, size):
    tab = device(size=size, color_scheme=theme)
    tab.page.goto("/settings")
    tab.expect_accessible()
    current = open_menu(tab).locator("[aria-current]")
    expect(current).to_contain_text("Settings")
    tab.expect_accessible()


def test_the_menu_needs_no_script_and_no_mouse(device):
    tab = device(java_script_enabled=False)
    tab.page.goto("/help")
    tab.button(MENU).press("Enter")
    tab.page.get_by_role("dialog").get_by_role("link", name="Import").press("Enter")
    tab.page.wait_for_url("**/import")


def test_a_tap_beside_the_menu_closes_it_and_presses_nothing_under_it(device):
    tab = device(has_touch=True).open("/deal/1")
    chooser = tab.page.locator(".deal-chooser").bounding_box()
    open_menu(tab)
    tab.page.evaluate(UNTIL_SEEN)
    tab.page.touchscreen.tap(chooser["x"] + 20, chooser["y"] + 10)
    tab.page.evaluate(UNTIL_SEEN)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_signing_in_comes_back_to_the_page_and_to_the_move_of_a_replay(tab, server):
    def way_back():
        link = open_menu(tab).get_by_role("link", name="Sign up")
        return unquote(link.get_attribute("href")).partition("?next=")[2]

    tab.page.goto("/leaderboards/easy?deal=5")
    assert way_back() == "/leaderboards/easy?deal=5"
    tab.page.get_by_role("dialog").get_by_role("link", name="Sign in").click()
    tab.page.wait_for_url(re.compile("/sign-in"))
    assert way_back() == "/leaderboards/easy?deal=5"

    replay = PlayedGame(server, 1).play("1a 2b").send("abandon").path + "/replay"
    watch(tab, replay).press("ArrowRight")
    assert way_back() == f"{replay}?move=1"


def test_a_strangers_choice_on_the_settings_page_reaches_the_board_and_the_account(tab):
    with tab.page.expect_response("**/session"):
        tab.page.goto("/settings")
    with tab.page.expect_response("**/preferences"):
        tab.page.get_by_role("switch", name="Private games").check()
    enter(tab.open("/"), "Sign up", "menu-settings")
    assert tab.api("preferences")["private_games"]
    follow_menu(tab, "Account")
    tab.page.wait_for_url("**/account/")


@pytest.mark.parametrize(("size", "most"), [((320, 568), 80), ((390, 844), 80), ((844, 390), 36)])
def test_on_a_phone_the_header_leaves_the_height_to_the_cards(device, size, most):
    tab = device(size=size).open("/deal/8589934591")
    assert tab.page.get_by_role("banner").bounding_box()["height"] <= most
