import pytest

from tests.browser.offline.steps import (
    HAS_COLLECTIONS,
    WAITING_KEYS,
    expect_history,
    expect_verified,
)
from tests.browser.tab import TYPE_AT_ONCE, winning_moves
from tests.other_browsers.window import Window

ENTER = "\ue007"


def deal(window, difficulty, number="", *, gives_up=False):
    window.choose("Deal #")
    window.choose({"Easy": "4", "Hard": "3"}.get(difficulty, difficulty))
    window.fill("Deal number", f"{number}{ENTER}")
    if gives_up:
        window.until("() => document.querySelector('#give-up-yes[aria-disabled=false]') && true")
        window.choose("Give up")
    window.until("() => !document.querySelector('dialog[open]')")
    window.expect_text("#difficulty-name", difficulty)
    return int(window.run("() => document.getElementById('deal-name').textContent.split('#')[1]"))


def win(window, number):
    window.run(TYPE_AT_ONCE, "".join(winning_moves(number)))
    window.expect_text("#won", "Played offline")


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_games_played_with_no_server_join_the_history(browser, start_server):
    server = start_server()
    window = Window(browser, server.url).open("/")
    window.expect_data("html", "offline", "ready")
    window.until(HAS_COLLECTIONS)
    server.kill()
    browser.replace_tab()
    window.visit("/").expect_text("#link", "Reconnecting")

    deal(window, "Easy", 617)
    window.choose("Hint")
    window.expect_data("#curio", "mood", "winning")
    win(window, 617)
    expected = [(617, "easy", True, 1)]
    for difficulty in "Easy", "Relaxed":
        win(window, number := deal(window, difficulty))
        expected.append((number, difficulty.lower(), True, 0))
    expected.append((deal(window, "Hard"), "hard", False, 0))
    window.type("1a")
    deal(window, "Standard", gives_up=True)
    deal(window, "Challenge")

    def api(path):
        return window.run("async (path) => (await fetch(`/api/v1/${path}`)).json()", path)

    server.start()
    window.connected().until(WAITING_KEYS, meets=lambda keys: not keys)
    window.until("async () => (await (await fetch('/api/v1/history')).json()).results.length > 3")
    expect_history(api("history"), expected)
    totals = {key: (it["played"], it["won"]) for key, it in api("records").items() if it["played"]}
    assert totals == {"easy": (2, 2), "relaxed": (1, 1), "hard": (1, 0)}
    expect_verified(server)
