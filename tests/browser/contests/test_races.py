"""Races in several browsers, and watching a game as it is played."""

import re

from playwright.sync_api import expect

from tests.browser.contests.steps import (
    MARKUP,
    give_up,
    heading,
    join,
    link,
    passes_axe,
    play,
    way_to_win,
)
from tests.browser.proxy import Proxy
from tests.browser.replays import PlayedGame, expect_place, replaying
from tests.browser.tab import winning_moves
from tests.support.client import Player, command

PHONE = 360, 640
# A device whose clock is a day out must still start with everyone else.
WRONG_CLOCK = "{ const { now } = Date; Date.now = () => now() + 86_400_000; }"


def racers(tab):
    return tab.page.locator("#racers li")


def open_lobby(tab, name):
    tab.page.goto("/contests/")
    tab.button("Open a lobby").click()
    tab.page.get_by_label("Your name").fill(name)
    return tab.path


def race_to_the_finish(ann, bob, watcher, proxy, in_mid_race=lambda: None):
    """Bob, who is behind the proxy, loses his link and plays on."""
    path = open_lobby(ann, "Ann")
    bob.page.add_init_script(WRONG_CLOCK)
    join(bob, path, MARKUP)
    watcher.page.goto(path)
    ann.button("I’m ready").click()
    expect(racers(watcher)).to_have_text([re.compile("Ann.*Ready"), re.compile("Not ready")])
    bob.button("I’m ready").click()
    expect(bob.page.get_by_role("timer")).to_contain_text(re.compile("[1-5]"))
    line = way_to_win(ann.connected())
    assert bob.connected().settled().board() == ann.board()
    expect(ann.page.locator("#rivals bdi")).to_have_text(["You", MARKUP])
    expect(heading(watcher, "The boards, delayed by 10 seconds")).to_be_visible()
    expect(watcher.page.locator("figcaption")).to_have_text(["Ann", MARKUP])

    play(ann, line[:5])
    expect(racers(watcher).filter(has_text="Ann")).to_contain_text("5 moves")
    proxy.cut()
    play(bob, line[:10])
    expect(bob.page.locator("#link")).to_have_text("Reconnecting · 10 moves to save")
    in_mid_race()
    play(ann, line[5:])
    expect(heading(ann, "You won the race!")).to_be_visible()
    proxy.mend()
    expect(bob.page.locator("#rivals li").first).to_contain_text("Ann1st")
    expect(racers(watcher).last).to_contain_text("10 moves")
    play(bob.reload(), line[10:])
    expect(bob.page.locator("#ending-rank")).to_have_text("2")

    expect(heading(watcher, "Finish order")).to_be_visible()
    expect(watcher.page.locator("#racers bdi")).to_have_text(["Ann", MARKUP])
    expect(watcher.page.locator(".position")).to_have_text(["1st", "2nd"])
    expect(watcher.page.locator('#boards [data-at="h"]')).to_have_count(104)

    ann.button("Rematch").click()
    bob.button("Join the rematch").click()
    link(watcher, "Go to the rematch").click()
    expect(watcher.page.locator("#racers bdi")).to_have_text(["Ann", MARKUP])
    expect(bob.button("I’m ready")).to_be_visible()
    assert ann.path == bob.path == watcher.path != path


def test_two_race_and_one_watches(device, proxy):
    bob = device(proxy.url, PHONE, faulty_network=True)
    race_to_the_finish(device(), bob, device(), proxy)


def test_the_same_on_three_processes_of_which_one_restarts(postgres, redis, start_server, device):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    first, second, third = (start_server(**env) for _ in range(3))

    def restart():
        first.kill()
        first.start()

    with Proxy(second.port) as proxy:
        ann, bob, watcher = (device(at.url, faulty_network=True) for at in (first, proxy, third))
        race_to_the_finish(ann, bob, watcher, proxy, restart)
    assert "Traceback" not in first.log() + second.log() + third.log()


def test_the_lobby_a_reload_in_the_countdown_and_giving_up(device, server):
    keen, idle = Player(server), device(size=PHONE)
    race = keen.http.post("contests", json={"kind": "race", "title": MARKUP}).json()["id"]
    path = f"/contests/{race}"
    tab = join(device(size=PHONE), path, "Tess")
    tab.button("Leave").click()
    expect(racers(tab)).to_have_count(1)
    tab.button("Join the race").click()
    join(idle, path, "Idle")
    keen.http.post(f"races/{race}/seat", json={"ready": True})
    tab.page.reload()
    tab.button("I’m ready").click()
    expect(tab.page.locator("#advice")).to_have_text("Waiting for 1 racer to get ready.")
    expect(heading(tab, MARKUP)).to_be_visible()
    passes_axe(tab)

    tab.button("Start without the rest").click()
    expect(tab.page.get_by_role("timer")).to_be_visible()
    tab.page.reload()
    expect(tab.page.locator("#rivals li")).to_have_count(2)
    passes_axe(tab)
    tab.connected().type("1a")
    attempt = keen.http.post(f"contests/{race}/attempt", json={})
    expect(tab.page.locator("#boards .card")).to_have_count(0)
    expect(idle.page.locator("figure")).to_have_count(2)
    expect(idle.page.locator("#trouble")).to_contain_text("started without you")
    passes_axe(idle)
    idle.page.goto("/games/")
    expect(idle.page.locator(f'#live li:has([href="{path}"])')).to_contain_text("2 racers")

    give_up(tab)
    keen.send(attempt.json()["id"], command("abandon"))
    link(tab, "See the race").click()
    expect(heading(tab, "The boards at the end")).to_be_visible()
    expect(racers(tab).filter(has_text="Tess")).to_contain_text("Gave up")
    expect(tab.page.locator("figure")).to_have_count(2)
    expect(link(tab, "Replay")).to_have_count(2)
    expect(link(tab, f"Deal #{keen.state(attempt.json()['id'])['deal']}")).to_be_visible()
    passes_axe(tab)


def test_a_game_joined_in_the_middle_turns_into_its_replay(device, server):
    watcher = device(size=PHONE)
    watcher.page.goto("/games/")
    moves = winning_moves(617)
    game = PlayedGame(server, 617).play(" ".join(moves[:20]))
    row = watcher.page.locator(f'#live li:has([href="{game.path}"])')
    expect(row).to_contain_text("20 moves")
    passes_axe(watcher)
    row.click()
    assert watcher.connected().settled().board() == game.states[-1]["board"]
    total = game.play(" ".join(moves[20:])).states[-1]["moves"]
    expect(heading(watcher, "This game was won")).to_be_visible()
    expect_place(replaying(watcher), f"Move {total} of {total}")
