"""Dailies and challenges, from the link to the standings."""

import random
import re
import sys

from playwright.sync_api import expect

from games.rules.deals import deal
from games.rules.moves import apply, is_blocked, legal_steps
from tests.accounts.visitor import PASSWORD
from tests.browser.contests.steps import (
    COPIED,
    MARKUP,
    give_up,
    heading,
    link,
    passes_axe,
    play,
    start,
    way_to_win,
)
from tests.browser.replays import replaying
from tests.browser.tab import winning_moves
from tests.support.client import Player, chain
from tests.support.server import MANAGE

PHONE = 360, 640
CLIPBOARD = ["clipboard-read", "clipboard-write"]
# A server on which every attempt is past its deadline from the start.
WITHOUT_TIME = f"""
import dataclasses, datetime, os, runpy, sys, django
sys.path.insert(0, os.path.dirname({MANAGE[1]!r}))
os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
django.setup()
from contests.kinds import KINDS
for key, kind in KINDS.items():
    KINDS[key] = dataclasses.replace(kind, grace=datetime.timedelta(days=-30))
runpy.run_path({MANAGE[1]!r}, run_name="__main__")
"""


def made_by(player, **terms):
    return "/contests/" + player.http.post("contests", json=terms).json()["id"]


def sign_up(tab, name):
    tab.page.get_by_label("Name", exact=False).fill(name)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign up").click()


def moves_to_a_block(number):
    choices = random.Random(0)
    while True:
        board, moves = deal(number), []
        while len(moves) < 12 and not is_blocked(board):
            step = choices.choice(list(legal_steps(board)))
            board, moves = apply(board, step), [*moves, step.text]
        if is_blocked(board):
            return moves


def test_a_guest_wins_a_daily_and_signs_up_for_a_rank(device):
    tab = device(size=PHONE, permissions=CLIPBOARD).open("/deal/1")
    tab.type("1a")
    own_game = tab.agreed_state()["id"]
    tab.page.goto("/daily")
    expect(tab.page.get_by_text("a daily ranks accounts only")).to_be_visible()
    expect(tab.page.locator("#streak")).to_have_text("0 days")
    tab.page.locator(".daily", has_text="Relaxed").click()
    passes_axe(tab)

    play(start(tab), way_to_win(tab))
    expect(heading(tab, "All cards home!")).to_be_visible()
    expect(tab.page.locator("#ending-why")).to_contain_text("accounts only")
    state = tab.agreed_state()
    expect(tab.page.locator("#ending-deal")).to_have_text("Relaxed")
    expect(tab.page.locator("#ending")).to_contain_text("The review opens when the contest is over")
    passes_axe(tab)
    tab.button("Copy result").click()
    copied = tab.page.evaluate(COPIED)
    assert f"Won in {state['moves']} moves" in copied
    assert copied.endswith(f"/contests/{state['contest']}")
    assert "#" not in copied

    link(tab, "Sign up").click()
    sign_up(tab, "daily-winner")
    expect(tab.page.locator("#ending-rank")).to_have_text("1")
    link(tab, "Standings").click()
    expect(tab.page.locator("#ranked .you")).to_contain_text("daily-winner")
    tab.page.evaluate("navigator.clipboard.writeText('')")
    tab.button("Copy result").click()
    assert tab.page.evaluate(COPIED) == copied

    tab.page.goto("/daily")
    expect(tab.page.locator("#streak")).to_have_text("1 day")
    expect(tab.page.locator(".daily", has_text="Relaxed")).to_contain_text("Won")
    passes_axe(tab)
    tab.page.get_by_role("link", name="Relaxed: won").click()
    expect(heading(tab, "All cards home")).to_be_visible()
    resumed = tab.open("/").agreed_state()
    assert (resumed["id"], resumed["moves"]) == (own_game, 1)


def test_a_friend_takes_up_a_challenge(device):
    host = device(faulty_network=True).open("/deal/617")
    host.button("Share").click()
    link(host, "Challenge a friend to this deal").click()
    host.page.get_by_label("Title").fill(MARKUP)
    host.page.get_by_label("Closes").select_option("In 3 days")
    host.button("Make the challenge").click()
    expect(heading(host, MARKUP)).to_be_visible()
    expect(host.page.locator("#closing")).to_contain_text("Closes in 3 days")
    address = host.page.get_by_label("Send this link").input_value()

    friend = device(size=PHONE)
    friend.page.goto(address)
    give_up(start(host, "Hope"))
    passes_axe(host)
    # It comes without a reload, and with no way to the host's game.
    expect(friend.page.locator("#others")).to_contain_text(re.compile("Hope.*Gave up.*Chose"))
    expect(friend.page.locator("#standings table a")).to_have_count(0)

    link(host, "Standings").click()
    play(start(friend, MARKUP), winning_moves(617))
    expect(friend.page.locator("#ending-rank-figure")).to_have_text("Rank1of 2 so far")
    expect(host.page.locator("#ranked bdi")).to_have_text(MARKUP)
    expect(link(host, "deal #617")).to_be_visible()
    passes_axe(host)

    host.page.locator("#ranked").get_by_role("link", name="Replay").click()
    expect(heading(replaying(host), f"{MARKUP} · Easy · Deal #617")).to_be_visible()
    expect(host.page.locator("#outcome")).to_contain_text(f"{MARKUP} won in")
    link(host, "Standings").click()
    link(host, "Contests").click()
    expect(host.page.locator("#own bdi")).to_have_text(MARKUP)
    passes_axe(host)
    host.page.get_by_label("Deal number").fill("six")
    host.button("Make the challenge").click()
    expect(host.page.locator("#challenge [role=alert]")).to_contain_text("8,589,934,591")


def test_an_attempt_has_no_help_and_outlasts_a_dropped_link(device, server, proxy):
    tab = device(proxy.url, faulty_network=True)
    tab.page.clock.install()
    path = made_by(Player(server), deal=1)
    tab.page.goto(path)
    start(tab).click("6S")
    assert (tab.marked("held"), tab.marked("lit")) == ({"6S"}, set())
    expect(tab.page.locator("#announcer")).to_have_text("Six of spades picked up.")
    tab.drag("6S", tab.point("a"), release=False)
    assert tab.marked("aimed") == set()
    tab.page.mouse.up()
    for key in "Control+z", "i", "p":
        tab.press("m")
        expect(tab.message).to_have_text("This game does not say what can move.")
        tab.press(key)
        expect(tab.message).to_have_text("A contest has no undo, redo, pause or hints.")
    expect(tab.page.locator(".tools button:visible")).to_have_text(["Give up"])
    passes_axe(tab)
    tab.button("Give up").click()
    passes_axe(tab)
    tab.button("Keep playing").click()

    proxy.cut()
    tab.type("2b")
    expect(tab.page.locator("#link")).to_have_text("Reconnecting · 1 move to save")
    tab.page.clock.fast_forward("07:00")
    expect(tab.page.locator("#time")).to_have_text(re.compile("^[789]:"))
    proxy.mend()
    tab.set_hidden(True)
    state = tab.reload().agreed_state()
    assert (state["status"], state["moves"], state["deal"]) == ("playing", 2, None)

    tab.open("/").page.locator(".deal-chooser").click()
    tab.page.get_by_role("button", name="Contest · Easy").click()
    tab.page.wait_for_url(f"**/games/{state['id']}")
    tab.page.goto(path)
    tab.button("Resume").click()
    assert tab.connected().agreed_state()["id"] == state["id"]
    tab.page.go_back()
    expect(heading(tab, "Your clock is running")).to_be_visible()


def test_a_portals_reference_survives_signing_up_and_a_block_ends_the_attempt(tab, server):
    portal = Player(server)
    path = made_by(portal, deal=1)
    tab.page.goto(f"{path}?ref=seat%2B7%20%26")
    link(tab, "Sign in").click()
    link(tab, "Sign up").click()
    sign_up(tab, "from-a-portal")
    play(start(tab), moves_to_a_block(1))
    expect(heading(tab, "No moves left")).to_be_visible()
    [row] = portal.http.get(path.lstrip("/")).json()["others"]
    assert row["player"] == "from-a-portal"
    assert (row["reference"], row["status"]) == ("seat+7 &", "blocked")


def test_an_attempt_can_be_watched_only_after_ones_own(device, server):
    rival, tab = Player(server), device(size=PHONE, faulty_network=True)
    path = made_by(rival, deal=1)
    game = rival.http.post(f"{path.lstrip('/')}/attempt", json={}).json()["id"]
    assert tab.page.goto(f"/games/{game}").status == 403
    link(tab, "Go to the contest").click()
    give_up(start(tab))
    link(tab, "Standings").click()
    link(tab, "Watch").click()
    expect(tab.connected().button("Give up")).to_be_hidden()
    rival.send(game, *chain(["1a"]))
    tab.expect_at("6S", "a")
    passes_axe(tab)


def test_start_waits_for_the_script(tab, server):
    held = []
    tab.page.route("**/contest-page.*js", lambda route: held.append(route))
    tab.page.goto(made_by(Player(server), deal=1), wait_until="commit")
    expect(tab.button("Start the clock and deal")).to_be_disabled()
    tab.eventually(lambda: len(held), 1)
    held[0].continue_()
    assert start(tab).agreed_state()["status"] == "playing"


def test_time_runs_out(start_server, device):
    hasty = start_server(script=(sys.executable, "-c", WITHOUT_TIME))
    tab = device(hasty.url)
    tab.page.goto(made_by(Player(hasty), deal=1))
    start(tab).type("1a")
    expect(heading(tab, "Out of time")).to_be_visible()


def test_a_wrong_link_leads_to_the_dailies(device):
    tab = device(size=PHONE, faulty_network=True)
    assert tab.page.goto("/contests/nothing").status == 404
    passes_axe(tab)
    link(tab, "Today’s dailies").click()
    expect(heading(tab, "The daily")).to_be_visible()


def test_when_the_host_closes_it_every_open_page_says_what_is_now_true(device):
    host, entrant = device().open("/"), device(size=PHONE)
    host.page.goto("/contests/")
    host.page.locator("[data-kind=friend] button").click()
    expect(host.button("Close the contest now")).to_be_enabled()
    entrant.page.goto(host.path)
    start(entrant)
    second_tab = host.another()
    second_tab.page.goto(host.path)
    for tab in second_tab, host:
        tab.button("Close the contest now").click()
    host.button("Close it").click()

    expect(entrant.page.locator("#ending-why")).to_have_text("The host closed the contest.")
    expect(heading(entrant, "Ended by the host")).to_be_visible()
    expect(entrant.page.get_by_text("The review opens")).to_have_count(0)
    expect(second_tab.button("Keep it open")).to_have_count(0)
