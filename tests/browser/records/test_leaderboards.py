import json

import pytest
from playwright.sync_api import expect

from tests.browser.tab import winning_moves
from tests.support.client import Player, chain

MAKE_ACCOUNTS = """
import json
from django.test import Client
from accounts.models import User
from accounts.tokens import issue_token
def made(name):
    user, client = User.objects.create(username=name), Client()
    client.force_login(user)
    return {"token": issue_token(user), "session": client.session.session_key}
print(json.dumps({name: made(name) for name in ("ranked1", "ranked2", "ranked3" + "w" * 100)}))
"""
OVERFLOW = "(it) => Math.max(it.scrollHeight - it.clientHeight, it.scrollWidth - it.clientWidth)"


@pytest.fixture(scope="module")
def accounts(server):
    made = server.manage("shell", "-c", MAKE_ACCOUNTS)
    assert made.returncode == 0, made.stderr
    return list(json.loads(made.stdout.splitlines()[-1]).values())


def win_by_api(server, account, deal):
    player = Player(server, account["token"])
    game = player.new_game(deal)
    for command in chain(winning_moves(deal)):
        state = player.send(game, command).json()
    assert state["status"] == "won"
    return game


def signed_in(tab, server, account):
    cookie = {"name": "sessionid", "value": account["session"], "url": server.url}
    tab.page.context.add_cookies([cookie])
    return tab


def win_on_the_page(tab, deal, difficulty="easy"):
    tab.open(f"/deal/{deal}?difficulty={difficulty}").type(*winning_moves(deal))
    tab.press("Enter")
    expect(tab.page.locator("#won-listing")).to_be_visible()


def expect_the_banner_to_fit(tab):
    for width, height in (360, 640), (640, 360):
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.locator("#won").evaluate(OVERFLOW) == 0


def test_an_open_leaderboard_shows_new_wins_after_its_socket_is_closed(device, server, accounts):
    page, sockets = device().page, []
    page.route_web_socket("**/ws/**", lambda it: (sockets.append(it), it.connect_to_server()))
    page.goto("/leaderboards/easy")
    page.get_by_label("One deal").fill("#4,001")
    page.get_by_label("One deal").press("Enter")
    expect(page.get_by_text("No unaided wins on this deal yet")).to_be_visible()
    expect(page.locator("#live")).to_have_text("Live")
    page.evaluate("window.isSamePage = true")

    game = win_by_api(server, accounts[0], 4001)
    replay = page.get_by_role("row", name="ranked1").get_by_role("link", name="Replay")
    expect(replay).to_have_attribute("href", f"/games/{game}/replay")
    replay.focus()
    sockets[-1].close(code=4403)  # as after signing out, which would end a game's socket
    win_by_api(server, accounts[1], 4001)
    expect(page.locator("#leaderboard-rows tbody tr")).to_have_count(2)
    expect(replay).to_be_focused()
    assert page.evaluate("window.isSamePage")


def test_the_banner_shows_each_rank_and_leads_to_its_leaderboard(device, server, accounts):
    tab = signed_in(device(), server, accounts[1])
    win_on_the_page(tab, tab.api("collections/relaxed")["deals"][0], "relaxed")
    ranks = tab.api(f"results/{tab.state()['id']}")["listing"]["ranks"]
    links = tab.page.locator("#won-ranks a")
    expect(links).to_have_text([f"Rank {each['rank']} by {each['by']}" for each in ranks])
    expect(tab.page.locator("#won-why")).to_contain_text("first try")
    expect(tab.page.locator("#won-invitation")).to_be_hidden()
    expect_the_banner_to_fit(tab)
    links.last.click()
    expect(tab.page.locator(".by-time .you .rank")).to_have_text(str(ranks[1]["rank"]))


def test_the_banner_invites_a_guest(tab):
    win_on_the_page(tab, tab.api("collections/relaxed")["deals"][0], "relaxed")
    expect(tab.page.locator("#won-ranks a")).to_have_count(0)
    expect_the_banner_to_fit(tab)
    for name in "Sign up", "Sign in":
        link = tab.page.locator("#won").get_by_role("link", name=name).evaluate("it => it.href")
        assert link.endswith(f"?next={tab.path}")
        assert tab.page.request.get(link).status == 200


@pytest.mark.parametrize(("theme", "size"), [("light", (1100, 760)), ("dark", (360, 640))])
def test_axe_finds_no_violation_and_a_long_name_fits(device, server, accounts, theme, size):
    win_by_api(server, accounts[2], 4002)
    tab = signed_in(device(size=size, color_scheme=theme), server, accounts[2])
    pages = {"/leaderboards/easy": ".you", "/profile": ".record", "/deals?deal=4002": "a.won"}
    for path, sign in pages.items():
        tab.page.goto(path)
        expect(tab.page.locator(sign)).to_be_visible()
        tab.expect_accessible()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size[0]
