import json

from playwright.sync_api import expect

from tests.accounts.visitor import PASSWORD
from tests.browser.accounts import MENU, enter, follow_menu, switch
from tests.browser.tab import winning_moves


def test_a_guest_wins_signs_up_and_plays_on_in_another_browser(device):
    tab = device().open("/deal/7")
    tab.type(*winning_moves(7))
    tab.expect_win()
    won = tab.path
    second = tab.open("/deal/2").path
    tab.type("1a")
    tab.agreed_state()
    assert enter(tab, "Sign up", "player21").path == second
    tab.type("2b")
    assert tab.agreed_state()["moves"] == 2

    follow_menu(tab, "Leaderboards")
    tab.page.goto("/leaderboards/easy")
    row = tab.page.get_by_role("row").filter(has_text="player21")
    expect(row.locator(f'a[href="{won}/replay"]')).to_be_visible()

    other = device()
    other.page.goto("/account/sign-in")
    other.page.get_by_label("Name").fill("player21")
    other.page.get_by_label("Password").fill(PASSWORD)
    other.button("Sign in").click()
    assert other.connected().path == second
    other.type("3c")
    assert other.agreed_state()["moves"] == 3


def test_unsaved_moves_outlast_signing_up(device):
    tab = device()
    is_losing_frames = True

    def relay(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda frame: is_losing_frames or server_side.send(frame))

    tab.page.route_web_socket("**/ws/**", relay)
    tab.open("/deal/3").type("1a", "2b")
    assert tab.state()["moves"] == 0
    follow_menu(tab, "Sign up")
    tab.page.get_by_label("Name").fill("player22")
    is_losing_frames = False
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign up").click()
    assert tab.connected().agreed_state()["moves"] == 2


def test_signing_out_leaves_nothing_on_the_device(device):
    tab = enter(device().open("/deal/4"), "Sign up", "player23")
    game = tab.path
    switch(tab, "Four-colour deck")
    other = tab.another().open(game)
    other.type("1a")
    other.agreed_state()
    other.page.evaluate("localStorage.setItem('freecell.state.another', '[]')")
    follow_menu(tab, "Account")
    tab.button("Sign out").click()
    expect(tab.page.get_by_text("You are signed out.")).to_be_visible()

    other.page.wait_for_url(lambda url: "/games/" in url and not url.endswith(game))
    assert other.connected().agreed_state()["moves"] == 0
    tab.page.go_back()
    for page in tab.page, other.page:
        assert "player23" not in page.content()
        assert "four-colour" not in (page.locator("html").get_attribute("class") or "")
    stored = tab.page.evaluate("({ ...localStorage })")
    viewer = json.loads(stored.pop("freecell.viewer"))
    assert not any([viewer["account"], viewer["name"], viewer["preferences"]["four_colour"]])
    # The other tab has dealt a game for a new guest, which is all that may be left.
    guest_game = other.path.removeprefix("/games/")
    assert json.loads(stored.pop("freecell.recent-games")) == [guest_game]
    assert json.loads(stored.pop("freecell.deals-met")) == [other.state()["deal"]]
    assert [key for key in stored if "collection" not in key] == [f"freecell.state.{guest_game}"]


def test_a_watcher_is_told_when_the_game_goes_private(device):
    player = device().open("/deal/5")
    watcher = device(faulty_network=True).open(player.path)
    assert watcher.api("preferences")["private_games"] is False, "a watcher is a guest"
    switch(player, "Private games")
    expect(watcher.page.get_by_role("heading", name="This game is private")).to_be_visible()


def test_the_pages_pass_axe_and_fit_a_phone(device):
    tab = device(size=(360, 640))

    def check():
        tab.expect_accessible_in_both_themes()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360

    tab.page.goto("/account/sign-up")
    tab.page.get_by_label("Name").fill("<b>")
    tab.page.get_by_label("Password").fill("short")
    tab.button("Sign up").click()
    expect(tab.page.locator(".errorlist")).to_have_count(2)
    check()
    tab.open("/").button(MENU).click()
    check()
    tab.press("Escape")
    enter(tab, "Sign up", "player-axe".ljust(30, "W"))
    follow_menu(tab, "Account")
    tab.page.get_by_label("New token's name").fill("W" * 60)
    tab.button("Make token").click()
    expect(tab.page.locator("#new-token")).to_contain_text("fc_")
    check()
