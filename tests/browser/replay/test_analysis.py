import json
import re

import pytest
from playwright.sync_api import expect

from games.rules.deals import deal
from games.rules.moves import play
from tests.browser.positions import LOSING
from tests.browser.replays import PlayedGame, expect_place, new_game_after, replaying, watch
from tests.browser.tab import TYPE_AT_ONCE

# These scripts wrap the real worker, to delay its answers or to starve its searches.
HOLD_ANSWERS = """
  window.held = [];
  Object.defineProperty(Worker.prototype, "onmessage", { set(hear) {
    this.addEventListener("message", (answer) => held.push(() => hear(answer)));
  } });
"""
STARVE_FIRST_SEARCHES = """
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (job) {
    send.call(this, job.budget && !job.budget.steps ? { ...job, budget: { steps: 3 } } : job);
  };
"""


@pytest.fixture(scope="module")
def lost(server):
    return PlayedGame(server, 1).play(" ".join(LOSING)).send("abandon")


def analyse(tab, path):
    watch(tab, path).button("Analysis").click()
    tab.button("Analyse this position").click()
    return analysing(tab)


def analysing(tab):
    expect(tab.page.get_by_role("application", name="Analysis board")).to_be_visible()
    return tab


def verdict(tab):
    return tab.page.locator("#analysis-verdict")


def distance(tab):
    expect(verdict(tab)).to_have_text(re.compile("Winnable in|Won"))
    return int(re.sub(r"\D", "", verdict(tab).inner_text()) or 0)


def board_after(moves):
    return json.loads(json.dumps(play(deal(1), moves).as_json()))


def expect_board(tab, moves):
    tab.eventually(tab.board, board_after(moves))


def requests_of(tab):
    asked = []
    tab.page.context.on("request", lambda request: asked.append(request.url))
    return lambda: [url for url in asked if re.search(r"/analysis$|worker.*js$|wasm$", url)]


def test_each_position_gets_its_verdict_however_the_cards_are_moved(tab, lost):
    analyse(tab, f"{lost.path}?move=2")
    assert distance(tab) > 0
    columns = lost.states[2]["board"]["columns"]
    tab.click(columns[1][-1], "b")
    tab.settled().drag(lost.states[2]["board"]["cells"][2], tab.point("a"))
    expect_board(tab, LOSING[:4])
    assert distance(tab) > 0
    tab.type(LOSING[4])
    expect(verdict(tab)).to_have_text("No win is possible.")
    expect(tab.page.locator("#verdict-announcer")).to_have_text("No win is possible.")
    expect(tab.button("Best move")).to_be_disabled()

    tab.button("Move back").click()
    assert distance(tab) > 0
    tab.press("Control+y")
    expect_board(tab, LOSING[:5])
    tab.button("Leave analysis").click()
    expect_place(tab, "Move 2 of 6")
    expect_board(tab, LOSING[:2])
    tab.type("1a")
    tab.press("ArrowRight")
    expect_board(tab, LOSING[:3])


@pytest.mark.parametrize("auto_play", [False, True])
def test_every_best_move_brings_the_win_nearer(tab, lost, auto_play):
    tab.open("/").page.evaluate(
        "(auto_play) => localStorage['freecell.preferences'] = JSON.stringify({ auto_play })",
        auto_play,
    )
    distances = [distance(analyse(tab, lost.path))]
    while distances[-1]:
        tab.press("i")
        distances.append(distance(tab))
        assert distances[-1] < distances[-2]
    assert set(tab.board()["foundations"].values()) == {13}
    expect(tab.button("Play from here")).to_be_disabled()


def test_a_late_answer_is_not_shown_for_another_position(tab, lost):
    tab.page.add_init_script(HOLD_ANSWERS)
    analyse(tab, f"{lost.path}?move=4").eventually(lambda: tab.page.evaluate("held.length"), 1)
    tab.page.evaluate(TYPE_AT_ONCE, LOSING[4])
    tab.eventually(lambda: tab.page.evaluate("held.length"), 2)
    tab.page.evaluate("held[0]()")
    expect(verdict(tab)).to_have_text("Searching…")
    tab.page.evaluate("held[1]()")
    expect(verdict(tab)).to_have_text("No win is possible.")
    tab.press("Control+z")
    assert verdict(tab).inner_text() == "Searching…"


def test_a_search_that_ran_out_says_so_and_can_go_deeper(tab, lost):
    tab.page.add_init_script(STARVE_FIRST_SEARCHES)
    expect(verdict(analyse(tab, lost.path))).to_have_text("Undecided: the search ran out.")
    tab.button("Search deeper").click()
    assert distance(tab) > 0


def test_a_solver_that_did_not_load_can_be_tried_again(device, lost):
    tab = device(faulty_network=True)
    tab.page.context.route("**/*.wasm", lambda route: route.abort(), times=1)
    expect(verdict(analyse(tab, lost.path))).to_have_text("The solver could not be started.")
    tab.button("Try again").click()
    assert distance(tab) > 0


def test_a_link_states_the_cost_and_nothing_loads_until_the_help_is_noted(tab, lost):
    asked = requests_of(tab)
    watch(tab, f"{lost.path}#analysis")
    expect(tab.button("Analyse this position")).to_have_accessible_description(
        re.compile("All wins")
    )
    assert asked() == []
    tab.button("Play").click()
    tab.button("Analyse this position").click()
    distance(analysing(tab))
    assert asked()[0].endswith("/analysis")
    assert len(asked()) > 1
    tab.press("Escape")
    expect(tab.button("Play")).to_be_visible()


def test_the_moves_outlast_a_reload_back_and_playing_from_them(tab, lost):
    moves = [*LOSING[:1], "1a", "1b"]
    analyse(tab, f"{lost.path}?move=1").type("1a", "1b", "1c")
    tab.press("Control+z")
    tab.page.reload()
    expect_board(analysing(tab), moves)
    expect(tab.button("Move forward")).to_be_enabled()

    tab.page.go_back()
    expect(tab.button("Step forward")).to_be_visible()
    expect_board(replaying(tab), LOSING[:1])
    tab.page.go_forward()
    expect_board(analysing(tab), moves)

    state = new_game_after(tab, "Play from here")
    assert (state["board"], state["moves"]) == (board_after(moves), 3)
    tab.page.go_back()
    expect_board(analysing(tab), moves)


def test_the_move_list_chooses_what_is_analysed(tab, lost):
    analyse(tab, lost.path).button("Moves").click()
    tab.page.locator("#move-list button").nth(5).click()
    expect_board(tab, LOSING[:5])
    expect(verdict(tab)).to_have_text("No win is possible.")


def test_an_attempt_begun_in_another_tab_ends_the_analysis(device, lost):
    tab = device(faulty_network=True).open("/deal/1")
    path = f"{tab.path}/replay"
    distance(analyse(tab, path))
    other = tab.another()
    other.page.goto("/contests/")
    contest = lost.player.http.post("contests", json={"difficulty": "easy", "deal": 1}).json()
    other.post(f"contests/{contest['id']}/attempt")
    tab.set_hidden(False)
    expect(tab.message).to_contain_text("Finish that attempt first")
    expect(verdict(tab)).to_be_hidden()

    asked = requests_of(tab)
    watch(other, f"{path}#analysis")
    expect(other.button("Analysis")).to_be_hidden()
    expect(other.button("Analyse this position")).to_be_hidden()
    assert asked() == []


def test_a_sealed_attempt_offers_it_only_once_the_contest_closes(tab, lost):
    contest = lost.player.http.post("contests", json={"kind": "friend"}).json()["id"]
    attempt = tab.open("/").post(f"contests/{contest}/attempt")["id"]
    tab.post(f"games/{attempt}/commands", type="abandon", id="end", after=None)
    asked = requests_of(tab)
    expect(watch(tab, f"/games/{attempt}/replay#analysis").button("Analysis")).to_be_hidden()
    assert asked() == []
    lost.player.http.post(f"contests/{contest}/close")
    tab.button("Analysis").click()
    tab.button("Analyse this position").click()
    assert distance(analysing(tab)) > 0


def test_quick_play_works_and_everything_fits_on_a_small_phone(device, lost):
    tab = device(size=(320, 568), has_touch=True).open("/")
    tab.page.evaluate("localStorage['freecell.preferences'] = '{\"one_tap\": true}'")
    card = lost.states[0]["board"]["columns"][0][-1]
    analyse(tab, lost.path).tap_when_seen(card)
    tab.expect_at(card, "a")
    for name in "Leave analysis", "Best move", "Play from here":
        expect(tab.button(name)).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320
    distance(tab)
    tab.expect_accessible()
