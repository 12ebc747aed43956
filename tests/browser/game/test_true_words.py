"""The board's hand and keys do what the player meant, and its words are true."""

import httpx
from playwright.sync_api import expect

from tests.accounts.visitor import NEW_PASSWORD, PASSWORD
from tests.support.cookies import csrf_token
from tests.support.forms import sign_up, submit

PRESS = """([key, code, ctrlKey]) => document.body.dispatchEvent(
  new KeyboardEvent("keydown", { key, code, ctrlKey, bubbles: true }))"""


def sign_in(tab, name, password):
    tab.page.get_by_label("Name").fill(name)
    tab.page.get_by_label("Password").fill(password)
    tab.button("Sign in").click()
    return tab.connected()


def test_a_hint_empties_the_hand(tab):
    tab.open("/deal/1").click("6S")
    assert tab.marked("held") == {"6S"}
    tab.button("Hint").click()
    assert tab.marked("held") == set()


def test_a_refused_click_and_the_next_are_no_double_click(tab):
    tab.open("/deal/1").click("6S", "9C", "9C")
    assert (tab.marked("held"), tab.agreed_state()["moves"]) == ({"9C"}, 0)


def test_keys_work_on_a_russian_layout(tab):
    tab.open("/deal/1")
    for press in ("6", "Digit6", False), ("\u0444", "KeyA", False):
        tab.page.evaluate(PRESS, press)
    tab.expect_at("3D", "a")
    for press in ("\u044f", "KeyZ", True), ("\u0437", "KeyP", False):
        tab.page.evaluate(PRESS, press)
    tab.expect_at("3D", "6")
    tab.expect_status("paused")


def test_choosing_the_deal_that_is_on_the_table_says_so(tab):
    tab.open("/deal/617/").choose_deal("617", "Challenge")
    expect(tab.message).to_have_text(
        "Deal #617 is already on the table. "
        "It is not in the Challenge collection, so it stays unrated."
    )


def test_sharing_a_private_game_says_who_can_open_the_link(tab):
    tab.open("/deal/1").button("Share").click()
    expect(tab.page.locator("#share-private")).to_be_hidden()
    tab.press("Escape")
    tab.button("Settings").click()
    tab.page.get_by_role("switch", name="private").check()
    tab.press("Escape")
    tab.button("Share").click()
    expect(tab.page.locator("#share-private")).to_be_visible()


def test_a_watcher_is_told_when_the_player_deletes_their_account(tab, server):
    with httpx.Client(base_url=server.url) as http:
        sign_up(http, "soon_gone")
        headers = {"X-CSRFToken": csrf_token(http.cookies)}
        game = http.post("/api/v1/games", json={}, headers=headers).json()
        tab.open(f"/games/{game['id']}")
        submit(http, "/account/delete", password=PASSWORD)
    expect(tab.page.locator("#link")).to_have_text("This game has been deleted.")
    shown = tab.page.locator("#time").text_content()
    tab.page.wait_for_timeout(1300)
    assert tab.page.locator("#time").text_content() == shown


def test_a_new_password_on_another_device_is_explained_and_leads_back_to_the_game(tab, server):
    with httpx.Client(base_url=server.url) as http:
        sign_up(http, "changes_password")
        tab.page.goto("/account/sign-in")
        sign_in(tab, "changes_password", PASSWORD)
        tab.open("/deal/1").type("6a")
        game = f"/games/{tab.agreed_state()['id']}"
        new = dict.fromkeys(["password1", "password2"], NEW_PASSWORD)
        submit(http, "/account/password", oldpassword=PASSWORD, **new)
    expect(tab.page.locator("#signed-out")).to_be_visible()
    tab.page.reload()
    tab.page.locator("#signed-out").get_by_role("link", name="Sign in").click()
    assert sign_in(tab, "changes_password", NEW_PASSWORD).path == game
