"""Slow links, dead links, dead servers and second tabs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tab import winning_line, winning_moves

WATCH_NEXT_FRAME = """(card) => {
  window.nextFrame = new Promise((resolve) => {
    const look = () => resolve(document.querySelector(`[data-card="${card}"]`).dataset.at);
    addEventListener("pointerup", () => requestAnimationFrame(look), { once: true, capture: true });
  });
}"""


@pytest.fixture
def remote(device, proxy):
    return device(proxy.url, faulty_network=True)


def test_with_300_ms_of_latency_a_move_shows_in_the_next_frame_and_ten_all_land(remote, proxy):
    proxy.round_trip = 0.3
    (first, card, pile), *rest = winning_line(617)[:11]
    remote.open("/deal/617").click(card)
    remote.page.evaluate(WATCH_NEXT_FRAME, card)
    remote.click(pile)
    assert remote.page.evaluate("window.nextFrame") == first[1]

    for _, card, pile in rest:
        remote.click(card, pile)
    assert remote.agreed_state()["line"] == [[move] for move in winning_moves(617)[:11]]


def test_after_ten_seconds_offline_the_board_and_the_server_agree(device):
    tabs = {is_on: device(faulty_network=True).open("/deal/1") for is_on in (False, True)}
    predicted = {}
    for is_on, tab in tabs.items():
        tab.set_switch("Auto-play", is_on)
        tab.page.context.set_offline(True)
        expect(tab.page.locator("#link")).to_have_text("Reconnecting")
        tab.type("6a", "6b", "1c")
        tab.press("Control+z", "Control+z", "Control+y")
        tab.type("5d", "52")
        expect(tab.page.locator("#link")).to_have_text("Reconnecting · 8 moves to save")
        predicted[is_on] = tab.board()
    tab.page.wait_for_timeout(10_000)

    for is_on, tab in tabs.items():
        assert tab.state()["version"] == 1
        tab.page.context.set_offline(False)
        state = tab.agreed_state()
        assert state["board"] == predicted[is_on]
        assert (state["moves"], state["undos"]) == (7 if is_on else 4, 2)
        expect(tab.page.locator("#link")).to_be_empty()


def test_unsent_moves_survive_a_reload(remote, proxy):
    remote.open("/deal/1")
    proxy.cut()
    remote.type("1a", "2b")
    remote.page.reload()
    remote.expect_at("9C", "b")
    assert remote.state()["moves"] == 0
    proxy.mend()
    assert remote.agreed_state()["line"] == [["1a"], ["2b"]]
    assert not remote.page.evaluate("Object.keys(localStorage).some((k) => k.includes('outbox'))")


def test_a_move_whose_answer_is_lost_lands_once(remote, proxy):
    remote.page.clock.install()
    remote.open("/deal/1")
    proxy.lose_answers()
    remote.type("1a", "2b")
    remote.eventually(lambda: remote.state()["moves"], 2)
    expect(remote.page.locator("#table")).to_have_attribute("data-unsaved", "2")
    for _ in range(3):  # only the heartbeat can find this out
        remote.page.clock.fast_forward(4000)
    remote.type("3c")
    state = remote.agreed_state()
    assert (state["line"], state["version"]) == ([["1a"], ["2b"], ["3c"]], 4)


def test_moves_made_offline_give_way_to_those_that_landed(remote, proxy, server):
    remote.open("/deal/1")
    elsewhere = remote.another().open(server.url + remote.path)
    proxy.cut()
    remote.type("1a", "2b")
    elsewhere.type("3a")
    elsewhere.agreed_state()
    proxy.mend()

    expect(remote.message).to_contain_text("played on elsewhere")
    assert remote.agreed_state()["line"] == [["3a"]]


def test_two_tabs_that_play_at_once_end_on_one_board(remote, proxy):
    other = remote.another().open("/deal/1")
    remote.open(other.path)
    proxy.round_trip = 0.6
    remote.type("1a", "2b")
    other.type("3c", "4d")
    for tab in remote, other:
        expect(tab.page.locator("#table")).to_have_attribute("data-unsaved", "0")
    state = remote.agreed_state()
    assert other.agreed_state()["board"] == state["board"]
    assert state["version"] - 1 == len(state["line"]) >= 2


def test_a_second_tab_follows_live_and_can_undo(tab):
    other = tab.another().open(tab.open("/deal/1").path)
    tab.type("1a", "2b")
    other.expect_at("9C", "b")
    other.press("Control+z")
    tab.expect_at("9C", "2")
    tab.press("Control+y")
    other.expect_at("9C", "b")
    assert tab.agreed_state()["undos"] == other.agreed_state()["undos"] == 1


def test_a_tab_learns_that_another_gave_up_its_game(tab):
    other = tab.another().open(tab.open("/deal/1").path)
    other.button("New Deal").click()
    expect(tab.page.get_by_text("This game was left unfinished")).to_be_visible()
    expect(other.page.locator("#deal-name")).not_to_have_text("Deal #1")
    tab.page.get_by_role("link", name="Back to the table").click()
    expect(tab.page).to_have_url(other.page.url)


@pytest.mark.parametrize("reason", ["rate_limited", "unavailable"])
def test_moves_that_a_busy_server_turns_away_are_sent_again(tab, reason):
    turned_away = []

    def intercept(page_side):
        def forward(text):
            frame = json.loads(text)
            if frame["type"] == "move" and not turned_away:
                turned_away.append(frame["move"])
                refusal = {"type": "refused", "id": frame["id"], "reason": reason, "message": "No."}
                page_side.send(json.dumps(refusal))
            else:
                server_side.send(text)

        server_side = page_side.connect_to_server()
        page_side.on_message(forward)

    tab.page.route_web_socket("**/ws/games/*", intercept)
    tab.open("/deal/1").type("1a", "2b", "3c")
    assert tab.agreed_state()["line"] == [["1a"], ["2b"], ["3c"]]
    assert turned_away == ["1a"]


def test_restart_waits_for_a_move_in_flight(remote, proxy):
    proxy.round_trip = 0.6
    first = remote.open("/deal/1").path
    remote.type("1a")
    remote.button("Restart").click()
    remote.give_up()
    remote.expect_at("6S", "1")
    left = remote.api(first.lstrip("/"))
    assert (left["status"], left["moves"]) == ("abandoned", 1)


def test_a_server_killed_in_mid_game_loses_nothing(start_server, device):
    server, moves = start_server(), winning_moves(617)
    tab = device(server.url, faulty_network=True).open("/deal/617")
    tab.type(*moves[:10])
    tab.agreed_state()
    tab.type(*moves[10:15])
    server.kill()
    tab.type(*moves[15:20])
    expect(tab.page.locator("#link")).to_contain_text("to save")

    server.start()
    assert tab.agreed_state()["line"] == [[move] for move in moves[:20]]
    tab.type(*moves[20:])
    tab.press("Enter")
    tab.expect_win()


def test_a_move_that_the_server_puts_off_says_why_and_lands_later(tab):
    refusal = {"type": "refused", "id": None, "reason": "rate_limited", "message": "No room."}
    is_full = [True]

    def stand_between(page_end):
        server_end = page_end.connect_to_server()

        def pass_on(frame):
            if is_full[0] and json.loads(frame)["type"] == "move":
                page_end.send(json.dumps(refusal))
            else:
                server_end.send(frame)

        page_end.on_message(pass_on)

    tab.page.route_web_socket("**/ws/games/*", stand_between)
    tab.open("/deal/1").type("6a")
    expect(tab.page.locator("#link")).to_have_text("No room. · 1 move to save")
    is_full[0] = False
    assert tab.agreed_state()["moves"] == 1
    expect(tab.page.locator("#link")).to_be_empty()
