"""Hints, from the button to the solver and back."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.positions import BLOCKING, LONGEST_COLUMN, LOSING

# The first hint of a run may have to wait for the solver to compile.
SOLVER_PATIENCE_MS = 120_000
READABLE_STRIP_PX = 13

COVERED_BY_PANEL = """() => {
  const panel = document.querySelector("#curio").getBoundingClientRect();
  const overlaps = ({ left, right, top, bottom }) =>
    left < panel.right && right > panel.left && top < panel.bottom && bottom > panel.top;
  return [...document.querySelectorAll(".card, .place")]
    .filter((element) => overlaps(element.getBoundingClientRect()))
    .map(({ dataset }) => dataset.card ?? dataset.pile);
}"""


class HeldAnswers:
    """Passes a tab's frames to and from the server, but can keep Curio's answers back."""

    def __init__(self, tab):
        self.is_holding = False
        self.held, self.sent = [], []
        tab.page.route_web_socket("**/ws/games/*", self._connect)

    def deliver(self, frame):
        self._page_side.send(json.dumps(frame))

    def _connect(self, page_side):
        self._page_side, server_side = page_side, page_side.connect_to_server()

        def to_server(text):
            self.sent.append(json.loads(text)["type"])
            server_side.send(text)

        def to_page(text):
            frame = json.loads(text)
            if self.is_holding and frame["type"] == "hint":
                self.held.append(frame)
            else:
                page_side.send(text)

        page_side.on_message(to_server)
        server_side.on_message(to_page)


def panel(tab):
    return tab.page.locator("#curio")


def expect_verdict(tab, verdict):
    expect(tab.page.locator(f'#curio[data-mood="{verdict}"]')).to_be_visible(
        timeout=SOLVER_PATIENCE_MS
    )


def ask(tab, verdict):
    tab.press("i")
    expect_verdict(tab, verdict)


def follow_highlight(tab):
    head = min(tab.marked("hint-source"), key=lambda card: tab.point(card)[1])
    (target,) = tab.marked("hint-target")
    tab.click(head, target)


def test_following_the_highlights_alone_wins_617(tab):
    tab.open("/deal/617")
    seen = []
    while (state := tab.agreed_state())["status"] != "won":
        assert state["board"] not in seen
        seen.append(state["board"])
        if len(seen) in (15, 40):
            tab.set_switch("Auto-play", len(seen) == 15)
        ask(tab, "winning")
        follow_highlight(tab)
    tab.expect_win()
    expect(panel(tab)).to_be_hidden()
    expect(tab.page.locator("#hints")).to_have_text(str(len(seen)))
    assert any(len(turn) > 1 for turn in tab.state()["line"][14:39])


def test_a_hint_is_spoken_moves_nothing_and_is_charged_once_a_position(tab):
    opening = tab.open("/deal/617").board()
    tab.button("Hint").click()
    expect_verdict(tab, "winning")
    announcer = tab.page.locator("#announcer")
    expect(announcer).to_contain_text("You can win in")
    expect(announcer).to_contain_text(tab.page.locator("#curio-text").inner_text())
    assert tab.agreed_state()["board"] == opening

    tab.press("Escape")
    expect(panel(tab)).to_be_hidden()
    assert tab.marked("hint-source") == tab.marked("hint-target") == set()
    ask(tab.reload(), "winning")
    assert tab.state()["hints"] == 1

    follow_highlight(tab)
    ask(tab, "winning")
    tab.press("Control+z")
    expect(panel(tab)).to_be_hidden()
    ask(tab, "winning")
    expect(tab.page.locator("#hints")).to_have_text("2")
    assert tab.state()["hints"] == 2


def test_11982_is_told_to_be_unwinnable_and_can_still_be_played(tab):
    warning = tab.open("/deal/11982").page.locator("#unwinnable")
    expect(warning).to_contain_text("cannot be won with 4 free cells", timeout=SOLVER_PATIENCE_MS)
    ask(tab, "lost")
    expect(tab.page.locator("#curio-rewind")).to_be_hidden()
    expect(tab.button("New Deal", within="#curio")).to_be_visible()

    tab.type("1a")
    assert tab.agreed_state()["moves"] == 1
    tab.button("New Deal", within="#unwinnable").click()
    expect(tab.page.locator("#deal-name")).not_to_have_text("Deal #11982")
    expect(warning).to_be_hidden()


def test_a_lost_game_rewinds_to_a_winnable_one_and_can_be_redone(tab):
    tab.open("/deal/1").type(*LOSING)
    ask(tab, "lost")
    lost = tab.board()
    assert tab.marked("hint-source") == set()
    tab.button("Rewind 2 moves").click()
    state = tab.agreed_state()
    assert (state["moves"], state["undos"]) == (4, 2)
    ask(tab, "winning")

    tab.press("Control+y", "Control+y")
    assert tab.agreed_state()["board"] == lost


def test_when_blocked_curio_takes_the_place_of_the_notice_and_rewinds(tab):
    tab.open("/deal/1").type(*BLOCKING)
    tab.button("Ask Curio").click()
    expect_verdict(tab, "blocked")
    expect(tab.page.locator("#blocked")).to_be_hidden()
    expect(tab.page.locator("#curio-title")).to_be_focused()
    tab.button("Close the hint").click()
    expect(tab.page.locator("#blocked")).to_be_visible()

    ask(tab, "blocked")
    tab.press("Shift+I")
    tab.expect_status("playing")
    ask(tab, "winning")


def test_a_deeper_search_shows_progress_and_settles_a_suggestion(tab):
    answers = HeldAnswers(tab)
    ask(tab.open("/deal/-2"), "suggestion")
    answers.is_holding = True
    tab.button("Search deeper").click()
    expect(tab.page.locator("#curio progress[value]")).to_be_visible(timeout=SOLVER_PATIENCE_MS)
    tab.eventually(lambda: len(answers.held), 1)
    answers.deliver(*answers.held)
    expect_verdict(tab, "lost")
    assert tab.state()["hints"] == 1


def test_cancel_keeps_the_suggestion_and_a_move_ends_the_search(tab):
    answers = HeldAnswers(tab)
    ask(tab.open("/deal/-2"), "suggestion")
    suggested = tab.marked("hint-source")
    answers.is_holding = True
    tab.button("Search deeper").click()
    tab.button("Cancel").click()
    expect_verdict(tab, "suggestion")
    assert tab.marked("hint-source") == suggested
    tab.eventually(lambda: answers.sent.count("cancel_hint"), 1)

    tab.press("Shift+I")
    expect_verdict(tab, "searching")
    tab.type("1a")
    assert tab.agreed_state()["moves"] == 1
    expect(panel(tab)).to_be_hidden()
    assert answers.sent.count("cancel_hint") == 2


def test_a_late_answer_is_ignored_and_a_refusal_is_explained(tab):
    answers = HeldAnswers(tab)
    ask(tab.open("/deal/617"), "winning")
    answers.is_holding = True
    for count, move in enumerate(["1a", "2b"], start=1):
        tab.type(move, "i")
        tab.eventually(lambda: len(answers.held), count)
    late, current = answers.held
    answers.deliver(late)
    busy = {"reason": "rate_limited", "message": "<b>Too many</b> hints."}
    answers.deliver({"type": "refused", "id": current["id"], **busy})
    expect_verdict(tab, "failed")
    expect(panel(tab)).to_contain_text(busy["message"])
    assert tab.marked("hint-source") == set()

    tab.type("3c")
    assert tab.agreed_state()["moves"] == 3
    assert "sync" not in answers.sent


def test_without_a_link_curio_answers_on_the_device_and_the_hint_is_counted(device, proxy):
    tab = device(proxy.url, faulty_network=True).open("/deal/617")
    proxy.cut()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    ask(tab, "winning")
    proxy.mend()
    assert tab.connected().agreed_state()["hints"] == 1


def test_a_hint_ends_a_pause_and_another_tabs_move_ends_the_hint(tab):
    tab.open("/deal/617").press("p")
    tab.expect_status("paused")
    ask(tab, "winning")
    tab.expect_status("playing")
    tab.another().open(tab.path).type("1a")
    expect(panel(tab)).to_be_hidden()


def test_a_watcher_gets_nothing_from_curio(device):
    player = device().open("/deal/11982")
    watcher = device().open(player.path)
    watcher.press("i")
    ask(player, "lost")
    expect(watcher.page.locator("#hints")).to_have_text("1")
    expect(watcher.button("Hint")).to_be_hidden()
    expect(watcher.page.locator("#dock > :visible")).to_have_count(0)


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1100, 760)])
def test_the_panel_fits_and_covers_no_card(device, size):
    tab = device(size=size).open("/deal/8")
    tab.type(*LONGEST_COLUMN)
    ask(tab, "winning")
    expect(panel(tab)).to_be_in_viewport(ratio=1)
    tab.eventually(lambda: tab.page.evaluate(COVERED_BY_PANEL), [])
    column = tab.board()["columns"][1]
    top, bottom = (tab.point(card)[1] for card in (column[0], column[-1]))
    assert (bottom - top) / (len(column) - 1) >= READABLE_STRIP_PX


def test_axe_finds_no_violation_in_the_dock(device):
    def check():
        tab.expect_accessible_in_both_themes("#dock")

    tab = device()
    answers = HeldAnswers(tab)
    ask(tab.open("/deal/1"), "winning")
    check()
    tab.type(*BLOCKING)
    ask(tab, "blocked")
    check()
    expect(tab.open("/deal/11982").page.locator("#unwinnable")).to_be_visible()
    check()
    ask(tab.open("/deal/-2"), "suggestion")
    check()
    answers.is_holding = True
    tab.button("Search deeper").click()
    expect_verdict(tab, "searching")
    check()


def test_can_i_still_win_keeps_the_move_back_until_it_is_asked_for(tab):
    answers = HeldAnswers(tab)
    answers.is_holding = True
    tab.open("/deal/617").button("Can I still win?").click()
    tab.eventually(lambda: len(answers.held), 1)
    assert answers.held[0]["move"] is None
    answers.deliver(*answers.held)
    answers.is_holding = False
    expect(tab.page.locator("#announcer")).to_contain_text("You can still win")
    assert tab.marked("hint-source") == set()

    tab.button("Show the move").click()
    expect(tab.page.locator("#curio-verdict")).to_contain_text("You can win in")
    assert tab.marked("hint-source")
    assert tab.state()["hints"] == 1


def test_can_i_still_win_is_answered_on_the_device_and_counted_once(device, proxy):
    tab = device(proxy.url, faulty_network=True).open("/deal/617")
    proxy.cut()
    expect(tab.page.locator("#link")).to_have_text("Reconnecting")
    tab.press("q")
    expect(tab.page.locator("#curio-verdict")).to_have_text("You can still win")
    assert tab.marked("hint-source") == set()
    tab.press("i")
    expect(tab.page.locator("#curio-verdict")).to_contain_text("You can win in")
    proxy.mend()
    assert tab.connected().agreed_state()["hints"] == 1


def test_show_why_plays_a_trap_out_and_leaves_the_game_as_it_was(device):
    tab = device(size=(360, 640)).open("/deal/57")
    tab.type("2a", "2h", "2h", "2b", "2c")
    before = tab.agreed_state()
    ask(tab, "winning")
    expect(panel(tab)).to_contain_text("putting the jack of hearts in a cell now would lose.")
    tab.button("Show why").click()
    tab.expect_at("JH", "d")
    assert tab.marked("hint-goal") == {"JS", "AC"}
    tab.type("34")
    tab.button("Next move").click()
    tab.press(*["Shift+I"] * 3)
    expect(tab.page.locator("#announcer")).to_contain_text("Your game has not changed.")
    tab.expect_accessible("#dock")
    tab.button("Back to game").click()
    expect_verdict(tab, "winning")

    for leave in lambda: tab.press("Escape"), lambda: tab.click("JS"):
        tab.button("Show why").click()
        expect_verdict(tab, "what-if")
        leave()
        expect_verdict(tab, "winning")
    assert tab.agreed_state()["line"] == before["line"]
