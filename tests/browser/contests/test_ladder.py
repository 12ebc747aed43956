"""Climbing the ladder in a browser."""

import re
from collections import deque

from playwright.sync_api import expect

from games.rules.board import Board
from games.rules.moves import apply, is_blocked, legal_steps
from tests.accounts.visitor import PASSWORD
from tests.browser.accounts import switch
from tests.browser.contests.steps import heading, link, play, way_to_win
from tests.support.server import Server

PHONE = 320, 568
KEPT_STATES = "Object.keys(localStorage).filter((key) => /state\\.|recent-games/.test(key))"
# With no cells, this deal's ace of diamonds can go home, which leaves no move, or onto column 6.
STOCK_A_TRAP = """
from contests.models import SpareDeal
SpareDeal.objects.filter(cells=0).delete()
SpareDeal.objects.create(cells=0, slot=0, deal=1000045)
"""


def climb(tab, label):
    before = tab.page.url
    tab.button(label).click()
    tab.page.wait_for_url(lambda url: url != before)
    return tab.connected()


def expect_tool(tab, name, *, is_enabled):
    tool = tab.button(name, within=".tools")
    expect(tool).to_have_attribute("aria-disabled", str(not is_enabled).lower())


def board_of(shown):
    return Board(tuple(map(tuple, shown["columns"])), tuple(shown["cells"]))


def steps_to_a_block(layout):
    """The fewest steps by hand that leave no legal move, or None if a short search finds none."""
    start = board_of(layout)
    waiting, seen = deque([(start, [])]), {start}
    while waiting and len(seen) < 500:
        board, line = waiting.popleft()
        for step in legal_steps(board):
            after = apply(board, step)
            if is_blocked(after):
                return [*line, step]
            if after not in seen:
                seen.add(after)
                waiting.append((after, [*line, step]))
    return None


def test_a_guest_wins_signs_up_and_gives_up_the_streak(tab, device):
    tab.page.goto("/ladder")
    climb(tab, "Start a streak")
    play(tab, way_to_win(tab))
    expect(heading(tab, "You won!")).to_be_visible()
    expect(tab.page.locator("#ending-best")).to_have_text("1")
    tab.reload()
    expect(tab.page.locator("#ending-streak")).to_have_text("1")

    watcher = device(faulty_network=True)
    watcher.page.goto("/ladder/4")
    expect(watcher.page.locator("#live")).to_have_attribute("data-link", "up")
    link(tab, "Sign up").click()
    tab.page.get_by_label("Name").fill("a-climber")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign up").click()
    expect(tab.page.locator("#leaderboard-rows .you")).to_contain_text("a-climber")
    expect(watcher.page.locator("#leaderboard-rows")).to_contain_text("a-climber")

    game = climb(tab, "Next deal").path
    expect(tab.page.locator("#streak")).to_have_text("1")
    expect(tab.page.locator("#time")).to_be_hidden()
    watcher.page.goto(game)
    expect(heading(watcher, "No peeking")).to_be_visible()
    second = tab.another()
    second.page.goto("/ladder")
    assert climb(second, "Continue your game").path == game

    tab.button("Give up", within=".tools").click()
    expect(tab.page.locator("#give-up-text")).to_contain_text("Your streak of 1 win would end.")
    tab.give_up()
    for each in second, tab:
        each.page.wait_for_url(re.compile(f"{game}/replay.*#review"))
        expect(each.page.get_by_text("Your streak ended at 1")).to_be_visible()
    expect(tab.page.locator("#outcome")).to_contain_text("You gave up after")
    expect(tab.page.locator("#findings")).to_be_visible()
    link(second, "See its games").click()
    expect(link(second, "Replay")).to_have_count(2)
    climb(tab, "Start a new streak")
    expect(tab.page.locator("#streak")).to_have_text("0")


def test_only_the_last_move_can_be_taken_back_in_any_tab_or_with_no_network(device):
    tab = device(faulty_network=True)
    tab.page.goto("/ladder")
    climb(tab, "Start a streak")
    expect_tool(tab, "Undo", is_enabled=False)
    tab.type("1a", "2b")
    tab.agreed_state()
    second = tab.another().open(tab.path)
    tab.button("Undo").click()
    for each in tab, second:
        expect_tool(each, "Redo", is_enabled=True)
        expect_tool(each, "Undo", is_enabled=False)
    second.page.close()
    tab.reload().press("Control+z")
    expect(tab.message).to_have_text("Only the last move can be taken back.")
    assert tab.agreed_state()["moves"] == 1

    tab.page.context.set_offline(True)
    expect(tab.page.locator("#table")).to_have_attribute("data-link", "down")
    tab.press("i")
    expect(tab.message).to_contain_text("The ladder has no hints")
    tab.type("3b", "4c")
    tab.press("Control+z", "Control+z")
    game, later = tab.path, tab.another()
    tab.page.close()
    later.page.context.set_offline(False)
    later.page.goto("/ladder")
    later.eventually(lambda: later.api(game[1:])["undos"], 2)
    assert later.page.evaluate(KEPT_STATES) == []
    later.open("/deal/1").page.locator(".deal-chooser").click()
    state = climb(later, re.compile("^Ladder · Easy")).agreed_state()
    assert (state["moves"], state["undos"], state["hints"]) == (2, 2, 0)


def test_a_move_that_would_leave_no_move_is_asked_about_first(device):
    tab = device(size=PHONE, has_touch=True)
    tab.page.goto("/ladder/1")
    tab.post("session")
    while not (steps := steps_to_a_block((state := tab.post("ladder/1/game"))["layout"])):
        tab.post(f"games/{state['id']}/commands", type="abandon", id="again", after=None)
    tab.open(f"/games/{state['id']}")
    for step in steps[:-1]:
        play(tab, [step.text])
    before = tab.agreed_state()
    last = steps[-1]
    card = board_of(before["board"]).pile(last.source)[-last.count]

    tab.tap_when_seen(card)
    tab.tap(card[1] if last.target == "h" else last.target)
    expect(heading(tab, "This move loses the game")).to_be_visible()
    tab.press("Escape")
    assert tab.agreed_state()["version"] == before["version"]

    play(tab, [last.text])
    tab.give_up()
    expect(tab.page.locator("#outcome")).to_contain_text("You had no move left")
    # The review arrives a moment later, and must not carry the button off the screen.
    expect(tab.page.locator("#findings")).to_be_visible()
    expect(tab.button("Start a new streak")).to_be_in_viewport(ratio=1)
    tab.page.locator("#find-saving").click()
    expect(tab.page.locator("#try-title")).to_be_in_viewport(ratio=1)


def test_quick_play_tries_the_next_place_after_a_losing_move_is_declined(device, server):
    server.manage("shell", "-c", STOCK_A_TRAP)
    tab = device(size=PHONE, has_touch=True)
    tab.page.goto("/ladder/0")
    climb(tab, "Start a streak")
    switch(tab, re.compile("^Quick play"))
    tab.button("Settings").click()
    tab.page.get_by_role("switch", name=re.compile("^Auto-play")).uncheck()
    tab.press("Escape")
    tab.tap_when_seen("AD")
    expect(heading(tab, "This move loses the game")).to_be_visible()
    tab.press("Escape")
    tab.tap_when_seen("AD")
    tab.expect_at("AD", "6")
    assert tab.agreed_state()["moves"] == 1


def test_a_held_win_is_not_announced_as_counted_but_is_at_stake(device, tmp_path):
    with Server(tmp_path, FREECELL_RATE_LIMITS="on") as limited:
        tab = device(limited.url, faulty_network=True)
        tab.page.goto("/ladder")
        climb(tab, "Start a streak")
        play(tab, way_to_win(tab))
        # A slow machine may take so long that the win counts.
        expect(tab.page.locator("#ending-best")).to_have_text(re.compile(r"\d"))
        own = tab.api("ladder/4")["you"]
        expect(tab.page.get_by_text(f"moves. Your streak is {own['streak']}.")).to_be_attached()
        climb(tab, "Next deal").button("Give up", within=".tools").click()
        stake = "and 1 held for a moderator" if own["held"] else "Your streak of 1 win"
        expect(tab.page.locator("#give-up-text")).to_contain_text(stake)
