"""What a player is told about play that waits on the device, or that can never be saved."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accounts import enter
from tests.browser.contests.steps import play, start, way_to_win
from tests.browser.offline.steps import WAITING_KEYS, deal, first_visit, wait_until_uploaded, win
from tests.browser.tab import winning_moves
from tests.support.client import Player

UPLOADS = "**/api/v1/games/*/upload"
NO_ROOM = {"status": 429, "json": {"reason": "rate_limited", "message": "There is no room."}}


def lose_server(tab, proxy):
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")


def begin_attempt(tab, host):
    """Returns the contest's id."""
    contest = host.http.post("contests", json={"deal": 1}).json()["id"]
    tab.page.goto(f"/contests/{contest}")
    start(tab)
    return contest


def test_an_attempt_won_with_no_server_waits_through_signing_out(device, proxy, server):
    tab = enter(first_visit(device, proxy.url), "Sign up", "entrant")
    contest = begin_attempt(tab, Player(server))
    game, moves = tab.path.rpartition("/")[2], way_to_win(tab)
    lose_server(tab, proxy)
    play(tab, moves)
    expect(tab.page.locator("#unsaved-win")).to_be_visible()
    expect(tab.page.locator("#ask-give-up")).to_be_hidden()
    assert game not in tab.page.evaluate("localStorage['freecell.recent-games']")
    tab.page.goto("/help")
    expect(tab.page.locator("#unsaved-games")).to_contain_text("1 game on this device")

    tab.page.context.route(UPLOADS, lambda route: route.fulfill(**NO_ROOM))
    proxy.mend()
    tab.page.goto("/account/sign-out")
    tab.button("Sign out").click()
    expect(tab.page.locator("#unsaved-games")).to_contain_text("If you sign out")
    tab.button("Sign out").click()
    expect(tab.page).to_have_url(re.compile("sign-in"))
    tab.page.context.unroute(UPLOADS)
    wait_until_uploaded(enter(tab.open("/"), "Sign in", "entrant"))
    assert tab.api(f"contests/{contest}")["you"]["status"] == "won"
    assert tab.page.evaluate(f"localStorage['freecell.state.{game}']") is None


@pytest.mark.parametrize("is_tab_kept", [True, False])
def test_moves_that_arrive_after_the_close_are_called_too_late(device, proxy, server, is_tab_kept):
    tab, host = device(proxy.url, faulty_network=True), Player(server)
    contest = begin_attempt(tab, host)
    lose_server(tab, proxy)
    tab.type("1a", "2b")
    if not is_tab_kept:
        tab.page.goto("about:blank")
    host.http.post(f"contests/{contest}/close").raise_for_status()
    proxy.mend()
    if not is_tab_kept:
        tab.page.goto(f"/contests/{contest}")
    notice = tab.page.locator("#loss" if is_tab_kept else "#unsaved-games")
    expect(notice).to_contain_text("your last moves came too late")
    expect(notice).to_be_visible()
    assert tab.page.evaluate(WAITING_KEYS) == []


def test_moves_dropped_for_a_win_elsewhere_are_told_until_the_notice_is_closed(device, proxy):
    tab = first_visit(device, proxy.url, "/deal/2")
    tab.type("1a")
    tab.agreed_state()
    tab.open("/deal/1")
    elsewhere = device(storage_state={"cookies": tab.page.context.cookies()}).open(tab.path)
    lose_server(tab, proxy)
    tab.type("1a", "2b", "3c")
    tab.page.goto("about:blank")
    elsewhere.type(*winning_moves(1))
    elsewhere.expect_win()
    proxy.mend()
    tab.page.goto("/")
    notice = tab.page.locator("#loss")
    expect(notice).to_contain_text("Deal #1 was played on elsewhere, so 3 moves")
    tab.button("OK", within="#loss").click()
    expect(notice).to_be_hidden()


def test_only_a_played_game_is_counted_and_its_banner_offers_what_works(device, proxy):
    tab = first_visit(device, proxy.url, "/deal/2")
    tab.page.set_viewport_size({"width": 320, "height": 568})
    pill, banner = tab.page.locator("#link"), tab.page.locator("#won")
    lose_server(tab, proxy)
    deal(tab, 1)
    expect(pill).to_have_text("Offline")
    tab.button("Share").click()
    sharing = tab.page.get_by_role("dialog", name="Share")
    expect(sharing.locator(":is(input, a):visible")).to_have_value(f"{proxy.url}/deal/1")
    tab.press("Escape")
    win(tab)
    expect(pill).to_have_text("Offline · 1 game to save")
    tab.open_banner_extras()
    offers = banner.locator(".quiet-links :is(a, button):visible")
    expect(offers).to_have_text(["New Deal", "More", "Play again"])

    def is_pill_above_banner():
        box = pill.bounding_box()
        return box["y"] + box["height"] <= banner.bounding_box()["y"]

    tab.eventually(is_pill_above_banner, True)
    proxy.mend()
    expect(offers).to_contain_text(["Replay", "Review", "Share", "Challenge a friend"])


def test_moves_stored_by_an_earlier_release_are_uploaded(tab):
    game = tab.open("/deal/1").state()["id"]
    tab.page.goto("/help")
    commands = '[{"type": "move", "id": "old", "after": null, "move": "1a"}]'
    tab.page.evaluate(f"(text) => localStorage['freecell.outbox.{game}'] = text", commands)
    tab.page.reload()
    tab.eventually(lambda: tab.api(f"games/{game}")["moves"], 1)
