"""A visit, a server that dies, some games, and the server's return."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline.steps import (
    deal,
    expect_history,
    expect_verified,
    first_visit,
    number_on,
    reopen,
    take_hint,
    wait_until_uploaded,
    win,
)

UPLOADS = "**/api/v1/games/*/upload"


def play_offline(tab):
    """Wins three games and loses one, and returns the history that they should make."""
    assert deal(tab, "#617", "Easy") == 617
    take_hint(tab)
    win(tab)
    expect(tab.page.locator("#won")).to_contain_text("Played offline, so it is not ranked")
    tab.page.locator("#won-next").click()
    expect(tab.page.locator("#deal-name")).to_have_text("Deal #618")
    win(tab)
    relaxed = deal(tab, difficulty="Relaxed")
    win(tab)
    hard = deal(tab, difficulty="Hard")
    tab.type("1a")
    deal(tab, difficulty="Standard", gives_up=True)
    for difficulty in "Challenge", "Easy":
        deal(tab, difficulty=difficulty)
        expect(tab.page.locator("#difficulty-name")).to_have_text(difficulty)
    tab.type("2a")
    expect(tab.page.locator("#link")).to_have_text("Offline · 5 games to save")
    won = [(617, "easy", True, 1), (618, "easy", True, 0), (relaxed, "relaxed", True, 0)]
    return [*won, (hard, "hard", False, 0)]


def undisturbed(tab):
    return lambda: True


def cut_halfway(tab):
    """Two games' uploads each fail once: one with half its commands sent, one with no answer."""
    seen = []

    def interfere(route):
        body = route.request.post_data_json
        seen.append(route.request.url)
        if len(seen) == 2:
            half = body["commands"][: len(body["commands"]) // 2]
            assert route.fetch(post_data={**body, "commands": half}).ok
        elif len(seen) == 4:
            assert route.fetch().ok
        else:
            return route.continue_()
        return route.abort()

    tab.page.route(UPLOADS, interfere)
    return lambda: len(seen) == len(set(seen)) + 2


def with_two_tabs(tab):
    """Each tab's first upload is held until both have sent it."""
    held = []

    def together(route):
        held.append(route)
        if len(held) >= 2:
            for each in held if len(held) == 2 else [route]:
                each.continue_()

    tab.page.context.route(UPLOADS, together)
    other = tab.another()
    other.page.goto("/")
    expect(other.page.locator("#moves")).to_have_text("1")
    return lambda: held[0].request.url == held[1].request.url and other.connected()


@pytest.mark.parametrize("mishap", [undisturbed, cut_halfway, with_two_tabs])
def test_games_played_with_no_server_join_the_history_once_each(start_server, device, mishap):
    server = start_server()
    tab = first_visit(device, server.url)
    server.kill()
    tab = reopen(tab)
    expected = play_offline(tab)
    unfinished, did_happen = number_on(tab), mishap(tab)

    server.start()
    wait_until_uploaded(tab.connected())
    assert did_happen()
    tab.eventually(lambda: len(tab.api("history")["results"]), 4)
    expect_history(tab.api("history"), expected)
    records = tab.api("records")
    totals = {key: (each["played"], each["won"]) for key, each in records.items() if each["played"]}
    assert totals == {"easy": (2, 2), "relaxed": (1, 1), "hard": (1, 0)}
    assert [game["deal"] for game in tab.api("games")["results"]] == [unfinished]
    tab.type("3b")
    assert tab.agreed_state()["line"] == [["2a"], ["3b"]]
    expect_verified(server)
