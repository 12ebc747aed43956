"""The time and the hints of a game that was begun online and played on with no server."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline.steps import first_visit, take_hint, wait_until_uploaded
from tests.browser.tab import winning_moves


def shown_seconds(tab):
    minutes, seconds = tab.page.locator("#time").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def play_for(tab, seconds):
    goal = shown_seconds(tab) + seconds
    tab.eventually(lambda: shown_seconds(tab) >= goal, True)


@pytest.mark.parametrize("with_hint", [False, True], ids=["by socket", "by upload"])
def test_a_game_resumed_offline_is_saved_with_the_time_shown(device, proxy, with_hint):
    tab, moves = first_visit(device, proxy.url, "/deal/1"), winning_moves(1)
    tab.type(*moves[:2])
    tab.press("p")
    expect(tab.page.locator("#paused")).to_contain_text("the game is saved")
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    tab.press("p")
    play_for(tab, 2)
    if with_hint:
        take_hint(tab)
        tab.press("Escape")
    tab.type(moves[2])
    play_for(tab, 2)
    tab.press("p")
    expect(tab.page.locator("#paused")).to_contain_text("The clock is stopped")
    paused_at = shown_seconds(tab)
    tab.page.reload()
    expect(tab.button("Resume")).to_be_visible()
    assert shown_seconds(tab) == paused_at

    proxy.mend()
    expect(tab.page.locator("#paused")).to_contain_text("the game is saved")
    tab.eventually(lambda: tab.state()["elapsed_ms"] // 1000 >= paused_at, True)
    tab.eventually(lambda: shown_seconds(tab) == tab.state()["elapsed_ms"] // 1000, True)


def test_a_win_after_leaving_the_board_is_saved_with_its_offline_time(device, proxy):
    tab, moves = first_visit(device, proxy.url, "/deal/1"), winning_moves(1)
    tab.type(*moves[:2])
    path = tab.path
    tab.agreed_state()
    tab.page.goto("/help")
    tab.eventually(lambda: tab.api(path.lstrip("/"))["status"], "paused")
    proxy.go_down()
    tab.page.goto(path)
    expect(tab.page.locator("#table")).to_have_attribute("data-status", "playing")
    play_for(tab, 3)
    tab.type(*moves[2:])
    expect(tab.page.locator("#won")).to_be_visible()
    won_at = shown_seconds(tab)
    proxy.mend()
    wait_until_uploaded(tab)
    assert tab.state()["elapsed_ms"] // 1000 >= won_at


def test_a_hint_waits_for_its_upload_after_the_game_is_won_elsewhere(device, proxy, server):
    tab = first_visit(device, proxy.url, "/deal/1")
    other = device(server.url, storage_state={"cookies": tab.page.context.cookies()}).open(tab.path)
    proxy.go_down()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    take_hint(tab)
    other.type(*winning_moves(1))
    other.expect_win()
    tab.page.route("**/upload", lambda route: route.fulfill(status=503, json={}))
    proxy.mend()
    tab.expect_status("won")
    tab.page.unroute("**/upload")
    result = tab.path.replace("/games/", "results/")
    other.eventually(lambda: other.api(result)["listing"]["clean"], False)
