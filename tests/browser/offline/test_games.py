"""Games of both origins while the server is out of reach."""

import re

import pytest
from playwright.sync_api import expect

from tests.accounts.visitor import PASSWORD
from tests.browser.accounts import enter
from tests.browser.offline.steps import (
    WAITING_KEYS,
    deal,
    first_visit,
    number_on,
    reopen,
    take_hint,
    wait_until_uploaded,
    win,
)
from tests.browser.positions import BLOCKING
from tests.browser.tab import winning_moves

UPLOADS = "**/api/v1/games/*/upload"
NO_ROOM = {"status": 429, "json": {"reason": "rate_limited", "message": "There is no room."}}
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, count = 0; size >= 1; count += 1) {
    try { localStorage.setItem(count, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


@pytest.fixture
def away(device, proxy):
    """A tab on deal 1, begun online, whose server has just gone."""
    tab = first_visit(device, proxy.url, "/deal/1")
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    return tab


def history(tab):
    return [(game["deal"], game["won"], game["offline"]) for game in tab.api("history")["results"]]


def test_a_game_begun_online_outlasts_its_tab_and_shows_its_win_at_once(away, proxy):
    moves, path = winning_moves(1), away.path
    away.type(*moves[:5])
    tab = reopen(away)
    assert tab.path == path
    tab.type(*moves[5:])
    expect(tab.page.locator("#won")).to_contain_text("server’s clock")
    tab.page.reload()
    expect(tab.page.locator("#won")).to_contain_text("server’s clock")
    proxy.mend()
    tab.expect_win()
    expect(tab.page.locator("#won-streak")).to_have_text("Streak: 1 win")
    assert history(tab) == [(1, True, False)]


def test_a_blocked_game_says_so_and_its_moves_are_delivered_after_it_is_left(away, proxy):
    away.type(*BLOCKING)
    away.button("Restart", within="#blocked").click()
    expect(away.page.locator("#link")).to_have_text("Offline · 1 game to save")
    away.page.goto("/help")
    expect(away.page.locator("#unsaved-games")).to_contain_text("1 game on this device")
    proxy.mend()
    expect(away.page.locator("#unsaved-games")).to_be_hidden()
    away.eventually(lambda: history(away), [(1, False, False)])


def test_an_offline_game_keeps_its_undos_hints_and_pause_through_a_reload(away, proxy):
    deal(away, 2)
    for move in "1a", "2b", "2b":
        away.type(move)
        take_hint(away)
        away.press("Escape")
        if move == "2b":
            away.press("Control+z")
    away.press("Control+y", "p")
    away.page.reload()
    expect(away.page.locator("#paused")).to_contain_text("The clock is stopped")
    expect(away.page.locator("#hints")).to_have_text("2")
    proxy.mend()
    state = away.connected().agreed_state()
    assert (state["status"], state["hints"], state["undos"], state["moves"]) == ("paused", 2, 2, 2)
    expect(away.page.locator("#time")).to_have_text(f"0:{state['elapsed_ms'] // 1000:02}")


def test_a_link_to_a_deal_with_no_win_opens_and_warns(away):
    away.page.goto("/deal/11982")
    expect(away.page.locator("#unwinnable")).to_contain_text("cannot be won with 4 free cells")
    away.choose_deal("6.17")
    expect(away.page.locator("#deal-error")).to_contain_text("“6.17” is not a deal")


def test_rated_deals_come_in_their_order_with_no_repeat(away, proxy):
    dealt = [deal(away, difficulty="Standard") for _ in range(3)]
    proxy.mend()
    assert dealt == away.api("collections/standard")["deals"][:3]


def test_a_deal_that_the_server_called_sealed_gets_nothing_from_the_device(device, proxy):
    tab = first_visit(device, proxy.url)
    refusal = {"reason": "no_assistance", "message": "Sealed."}
    tab.page.route("**/deals/11982*", lambda route: route.fulfill(status=403, json=refusal))
    deal(tab, 11982)
    tab.eventually(lambda: tab.page.evaluate("localStorage['freecell.sealed-deals']"), "[11982]")
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    tab.button("Hint").click()
    expect(tab.page.locator("#curio")).to_contain_text("open contest")
    assert tab.page.workers == []


def test_a_server_that_refuses_is_not_taken_for_one_that_is_away(device, proxy):
    tab = first_visit(device, proxy.url, "/deal/1")
    proxy.cut()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    tab.page.route("**/api/v1/games", lambda route: route.fulfill(**NO_ROOM))
    tab.button("New Deal", within=".tools").click()
    expect(tab.message).to_have_text("There is no room.")
    assert (number_on(tab), tab.page.evaluate(WAITING_KEYS)) == (1, [])


def test_full_storage_is_said_and_the_game_is_still_saved_from_its_tab(away, proxy):
    away.page.evaluate(FILL_STORAGE)
    deal(away, 2)
    away.type("1a")
    expect(away.page.locator("#link")).to_contain_text("storage is full or turned off")
    assert away.page.evaluate(ASKS_BEFORE_LEAVING)
    proxy.mend()
    assert away.connected().agreed_state()["line"] == [["1a"]]
    assert not away.page.evaluate(ASKS_BEFORE_LEAVING)


def test_signing_out_warns_and_the_games_wait_for_their_own_account(device, proxy):
    tab = enter(first_visit(device, proxy.url), "Sign up", "traveller")
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    deal(tab, 617)
    win(tab)
    tab.page.route(UPLOADS, lambda route: route.fulfill(**NO_ROOM))
    proxy.mend()
    tab.page.goto("/account/sign-out")
    tab.button("Sign out").click()
    expect(tab.page.locator("#unsaved-games")).to_contain_text("There is no room. If you sign out")
    tab.button("Sign out").click()
    expect(tab.page).to_have_url(re.compile("sign-in"))
    tab.page.unroute(UPLOADS)

    enter(tab.open("/"), "Sign up", "next-passenger")
    assert history(tab) == []
    tab.page.goto("/account/sign-out")
    tab.button("Sign out").click()
    expect(tab.page).to_have_url(re.compile("sign-in"))
    wait_until_uploaded(enter(tab.open("/"), "Sign in", "traveller"))
    tab.eventually(lambda: history(tab), [(617, True, True)])


def test_deleting_an_account_warns_and_takes_its_waiting_games(device, proxy):
    tab = enter(first_visit(device, proxy.url), "Sign up", "leaver")
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    deal(tab, 617)
    tab.type("1a")
    tab.page.route(UPLOADS, lambda route: route.fulfill(**NO_ROOM))
    proxy.mend()
    tab.page.goto("/account/delete")
    expect(tab.page.locator("#unsaved-games")).to_contain_text("deletes those too")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Delete my account").click()
    expect(tab.page).to_have_url(re.compile("sign-in"))
    tab.eventually(lambda: tab.page.evaluate(WAITING_KEYS), [])


@pytest.mark.parametrize("is_touched", [False, True])
def test_a_return_visit_opens_at_once_and_follows_the_server_only_if_untouched(
    device, proxy, is_touched
):
    tab = first_visit(device, proxy.url, "/deal/1")
    elsewhere = device(storage_state={"cookies": tab.page.context.cookies()}).open("/deal/2")
    elsewhere.type("1a")
    elsewhere.agreed_state()
    held = []
    tab.page.context.route("**/api/v1/table", lambda route: held.append(route))
    tab.page.context.route("**/offline/viewer", lambda route: held.append(route))
    proxy.go_down()
    tab = reopen(tab)
    assert number_on(tab) == 1
    proxy.mend()
    tab.eventually(lambda: len(held), 1)
    held[0].continue_()
    tab.eventually(lambda: len(held), 2)
    if is_touched:
        tab.type("6a")
    with tab.page.expect_response("**/api/v1/table"):
        held[1].continue_()
    assert tab.connected().agreed_state()["moves"] == 1
    tab.eventually(lambda: number_on(tab), 1 if is_touched else 2)
