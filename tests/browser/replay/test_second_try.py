import pytest
from playwright.sync_api import expect

from tests.browser.positions import LOSING
from tests.browser.replay.test_analysis import expect_board
from tests.browser.replays import PlayedGame, expect_place, replaying, watch
from tests.support import fc_solve
from tests.support.client import Player

BEFORE = LOSING[:4]
STARVE_SEARCHES = """
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (job) {
    send.call(this, job.budget && !job.budget.steps ? { ...job, budget: { steps: 1 } } : job);
  };
"""


@pytest.fixture(scope="module")
def lost(server):
    return PlayedGame(server, 1).play(" ".join(LOSING)).send("abandon")


def expect_title(tab, words):
    expect(tab.page.locator("#try-title")).to_have_text(words)
    expect(tab.page.locator("#try-title")).to_be_visible()


def asked(tab, game):
    watch(tab, f"{game.path}/replay#review")
    expect_title(tab, "Find a move that keeps the win")
    return tab


def best_moves(tab):
    return "".join(tab.page.locator("#review-rows td:last-child").all_text_contents())


def test_nothing_names_a_better_move_until_one_is_found(tab, lost):
    expect_board(asked(tab, lost), BEFORE)
    tab.type("3c")
    expect_title(tab, "That is the move that lost")
    tab.button("Take back").click()
    tab.type("ac")
    expect_title(tab, "Nothing is decided yet")
    tab.drag("6S", tab.point("a"))
    expect_title(tab, "That loses too")
    expect(tab.page.locator("#verdict-announcer")).to_contain_text("That loses too")
    tab.expect_accessible()

    tab.press("Escape")
    expect(tab.page.locator("#caption-remark")).to_contain_text("Winnable in")
    assert (best_moves(tab), tab.marked("hint-source")) == ("", set())
    for spoiler in "#answer", "#watch-best", "#costly-detours":
        expect(tab.page.locator(spoiler)).to_be_hidden()

    tab.button("Find a better move").click()
    tab.press("ArrowRight")
    expect(tab.page.locator("#board :focus")).to_have_count(1)
    tab.type("8c")
    expect_title(tab, "That keeps the win")
    expect(tab.page.locator("#try-words")).to_contain_text("ten of clubs")
    expect(tab.page.locator("#answer")).to_be_visible()
    assert best_moves(tab)


def test_a_phone_keeps_the_try_and_the_answer_through_a_reload_and_back(device, lost):
    tab = asked(device(size=(360, 640), has_touch=True), lost)
    tab.tap("6S", "c")
    expect_title(tab, "That loses too")
    tab.page.reload()
    expect_title(replaying(tab), "That loses too")
    expect_board(tab, [*BEFORE, "1c"])
    assert not best_moves(tab)

    tab.button("Show the answer", within="#second-try").click()
    tab.page.goto("/ladder")
    tab.page.go_back()
    expect(tab.page.locator("#try-title")).to_contain_text("The answer")
    tab.button("Play it").click()
    expect_title(tab, "That keeps the win")


def test_without_the_server_a_move_is_still_judged_or_said_to_be_undecided(device, lost):
    tab = device(faulty_network=True)
    tab.page.add_init_script(STARVE_SEARCHES)
    tab.page.route("**/review/try", lambda route: route.abort())
    asked(tab, lost).type("8c")
    expect_title(tab, "Undecided")
    assert not best_moves(tab)
    tab.button("Search deeper").click()
    expect_title(tab, "That keeps the win")


def test_analysis_and_the_second_try_take_turns_on_the_board(tab, lost):
    asked(tab, lost).button("Analysis").click()
    tab.button("Analyse this position").click()
    expect(tab.page.locator("#second-try")).to_be_hidden()
    tab.button("Review").click()
    tab.button("Find a better move").click()
    expect(tab.page.locator("#analysis")).to_be_hidden()
    tab.type("8c")
    expect_title(tab, "That keeps the win")


def test_the_parts_shown_add_up_to_the_moves_over_par_and_lead_to_their_places(tab, server):
    player, moves = Player(server), " ".join(fc_solve.solution(1))
    game = player.http.post("imports", json={"deal": 1, "solution": moves}).json()["id"]
    watch(tab, f"/games/{game}/replay#review")
    expect(tab.page.locator("#over-par")).to_be_visible()
    found = player.http.get(f"games/{game}/review").json()
    shown = tab.page.locator("#over-par summary b").all_text_contents()
    total = sum(int(each.replace("\N{MINUS SIGN}", "-")) for each in shown)
    assert total == found["moves"] - found["par"]
    tab.page.locator("#over-par summary").first.click()
    tab.page.locator("#over-par li button").first.click()
    expect_place(tab, f"Move {found['over_par'][0]['places'][0]['at'] - 1} of")
    tab.expect_accessible()


def test_a_losing_move_is_played_on_to_its_dead_end_and_taken_back_whole(tab, server):
    game = PlayedGame(server, 1941).play("2a").send("abandon")
    asked(tab, game).type("2a")
    tab.button("Show why").click()
    expect(tab.button("Next move")).to_be_visible()
    assert tab.board() != game.states[1]["board"]
    assert len(tab.marked("hint-goal")) == 2
    tab.button("Take back").click()
    expect_title(tab, "Find a move that keeps the win")
    assert not tab.marked("hint-goal")
    tab.eventually(tab.board, game.states[0]["board"])
