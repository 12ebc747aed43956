"""The question before a game is given up, and the review that a loss offers."""

from playwright.sync_api import expect

from tests.browser.positions import BLOCKING, LOSING
from tests.browser.tab import winning_moves


def question(tab):
    return tab.page.get_by_role("alertdialog")


def tool(tab, name):
    return tab.button(name, within=".tools")


def expect_another_game(tab, before):
    tab.eventually(lambda: tab.path != before, True)
    assert tab.api(before.lstrip("/"))["status"] == "abandoned"


def test_every_route_asks_even_after_undoing_and_enter_keeps_the_game(tab):
    tab.open("/deal/1").type("1a")
    tab.press("Control+z")
    for route in (
        tool(tab, "New Deal").click,
        tool(tab, "Restart").click,
        lambda: tab.choose_deal("2"),
        lambda: tab.choose_deal(difficulty="Hard"),
    ):
        route()
        expect(question(tab)).to_contain_text("It will count as lost.")
        tab.press("Enter")
        expect(tab.page.locator("dialog[open]")).to_have_count(0)
    assert tab.agreed_state()["status"] == "playing"
    assert len(tab.api("games")["results"]) == 1


def test_a_press_as_the_question_appears_gives_nothing_up(tab):
    tab.open("/deal/1").type("1a")
    tab.page.evaluate("""() => {
      document.querySelector('.tools [data-action="new-deal"]').click();
      document.querySelector("#give-up-yes").click();
    }""")
    expect(question(tab)).to_be_visible()
    tab.expect_accessible("#give-up-dialog")
    tab.press("Escape")
    assert tab.agreed_state()["status"] == "playing"


def test_the_question_names_the_streak_and_the_review_follows(tab):
    tab.open("/deal/617").type(*winning_moves(617))
    tab.press("Enter")
    tab.expect_win()
    lost = tab.open("/deal/1").path
    tab.type(*LOSING)
    tool(tab, "New Deal").click()
    expect(question(tab)).to_contain_text("end your Easy streak of 1 win.")
    tab.give_up()
    expect_another_game(tab, lost)
    expect(tab.page.locator("#parting")).to_contain_text("Deal #1 was given up.")
    tab.page.get_by_role("link", name="Review it").click()
    expect(tab.page.locator("#findings")).to_be_visible()
    assert tab.path == f"{lost}/replay"


def test_a_blocked_game_offers_its_review_and_goes_without_a_question(tab):
    blocked = tab.open("/deal/1").path
    tab.type(*BLOCKING)
    tab.expect_status("blocked")
    notice = tab.page.locator("#blocked")
    expect(notice.get_by_role("link")).to_have_attribute("href", f"{blocked}/replay#review")
    expect(notice).to_contain_text("Counts as help")
    tab.page.set_viewport_size({"width": 320, "height": 568})
    expect(notice).to_be_in_viewport(ratio=1)
    tab.eventually(lambda: notice.bounding_box()["height"] < 130, True)
    tool(tab, "Restart").click()
    expect_another_game(tab, blocked)
    expect(tab.page.locator("#parting")).to_contain_text("counts as help with this one")


def test_a_game_that_curio_proved_lost_goes_without_a_question_until_it_is_rewound(tab):
    lost = tab.open("/deal/1").path
    tab.type(*LOSING)
    tab.press("i")
    expect(tab.page.locator("#curio")).to_have_attribute("data-mood", "lost", timeout=90_000)
    tab.press("Control+z", "Control+z")
    tool(tab, "New Deal").click()
    tab.button("Keep playing").click()
    tab.press("Control+y", "Control+y")
    tool(tab, "New Deal").click()
    expect_another_game(tab, lost)


def test_a_move_that_overtakes_the_request_brings_the_question(device):
    tab, held = device(faulty_network=True).open("/deal/1"), []
    game = tab.path
    tab.page.route("**/api/v1/games", lambda route: held.append(route), times=1)
    tool(tab, "New Deal").click()
    tab.eventually(lambda: len(held), 1)
    other = tab.another().open(game)
    other.type("1a")
    other.agreed_state()
    held[0].continue_()
    expect(question(tab)).to_be_visible()
    assert tab.state()["status"] != "abandoned"
    tab.give_up()
    expect_another_game(tab, game)


def test_restart_of_an_untouched_game_sends_nothing_for_a_move_to_overtake(tab):
    sent = []
    tab.open("/deal/1").page.on("request", lambda request: sent.append(request.url))
    tool(tab, "Restart").click()
    tab.type("1a")
    assert tab.agreed_state()["moves"] == 1
    assert not [url for url in sent if url.endswith("/restart")]


def test_a_move_that_is_still_unsaved_brings_the_question(device):
    tab = device(faulty_network=True).open("/deal/1")
    tab.page.context.set_offline(True)
    tab.type("1a")
    tool(tab, "New Deal").click()
    tab.give_up()
    # Without the solver’s files the device cannot deal, so the game is not given up.
    expect(tab.message).to_contain_text("cannot be reached")
    tab.expect_at("6S", "a")
