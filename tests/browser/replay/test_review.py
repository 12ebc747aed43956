import pytest
from playwright.sync_api import expect

from tests.browser.replays import PlayedGame, expect_place, new_game_after, watch


@pytest.fixture(scope="module")
def thrown(server):
    return PlayedGame(server, 1941).play("2a 2b 2c 2d").send("abandon")


def review(tab, path):
    watch(tab, path).button("Review").click()
    tab.button("Review this game").click()
    expect(tab.page.locator("#findings")).to_be_visible()
    return tab


def findings_of(game):
    return game.player.http.get(f"games/{game.id}/review").json()


def test_the_losing_move_and_a_better_one_are_shown_and_can_be_tried_again(tab, thrown):
    review(tab, thrown.path)
    findings = findings_of(thrown)
    fatal, saving = findings["fatal_move"], findings["saving_move"]
    before = thrown.states[fatal - 1]["board"]
    expect(tab.page.locator("#verdict-title")).to_have_text(f"Move {fatal} lost the game")

    tab.button("Show the mistake").click()
    assert tab.board() == thrown.states[fatal]["board"]
    assert tab.marked("mistake") == {before["columns"][1][-1]}
    tab.button("Show the answer", within="#findings").click()
    assert tab.board() == before
    expect(tab.page.locator(".hint-source").first).to_have_attribute("data-at", saving[0])
    expect(tab.page.locator("#try-words")).to_contain_text(findings["answer"]["moves"][0]["reason"])
    expect(tab.page.locator("#try-words")).to_contain_text(findings["answer"]["mistake"]["reason"])
    tab.button("Back to replay").click()
    expect(tab.page.locator("#caption")).to_contain_text("Still wins: ")

    state = new_game_after(tab, "Try again from before the mistake")
    assert (state["board"], state["origin"]) == (before, "practice")


def test_the_graph_the_table_and_the_best_line(tab, thrown):
    graph = review(tab, thrown.path).page.locator("#graph")
    findings = findings_of(thrown)
    tab.button("Show the answer", within="#findings").click()
    graph.click(position={"x": graph.bounding_box()["width"] * 0.9, "y": 30})
    expect_place(tab, "Move 4 of 4")
    expect(tab.page.locator("#caption")).to_contain_text("No win is possible")
    tab.page.get_by_text("Every move, as a table").click()
    verdicts = [position["verdict"].capitalize() for position in findings["positions"]]
    expect(tab.page.locator("#review-rows td:nth-child(3)")).to_have_text(verdicts)

    tab.button("Watch the best line").click()
    expect_place(tab, f"Move 1 of {findings['par']}")
    tab.press("End")
    assert set(tab.board()["foundations"].values()) == {13}
    tab.button("Back to the game as played").click()
    expect_place(tab, "Move 0 of 4")


def test_a_game_given_up_too_soon_is_said_to_be_winnable(tab, server):
    game = PlayedGame(server, 617).play("1a").send("abandon")
    expect(review(tab, game.path).page.locator("#verdict-title")).to_contain_text("Still winnable")
    assert new_game_after(tab, "Play on from the end")["board"] == game.states[-1]["board"]


@pytest.mark.parametrize(
    ("verdicts", "title", "stretches"),
    [
        ("winnable winnable unknown lost lost", "The turning point is uncertain", "unknown lost"),
        ("winnable unknown unknown unknown unknown", "The outcome is undecided", "unknown"),
        ("lost lost lost lost lost", "This deal was never winnable", "lost"),
    ],
)
def test_no_move_is_blamed_without_proof(tab, thrown, verdicts, title, stretches):
    positions = [
        {"move": move, "verdict": verdict, "distance": 50 if verdict == "winnable" else None}
        for move, verdict in zip([None, "2a", "2b", "2c", "2d"], verdicts.split(), strict=True)
    ]
    unproved = {"par": None, "fatal_move": None, "detours": [], "best_line": []}
    findings = {**unproved, "moves": 4, "positions": positions}
    answers = iter([(202, {"progress": 0.5}), (200, findings)])

    def answer(route):
        status, body = next(answers)
        route.fulfill(status=status, json=body)

    tab.page.route("**/review", answer)
    expect(review(tab, thrown.path).page.locator("#verdict-title")).to_have_text(title)
    expect(tab.page.locator("#graph g > rect")).to_have_class(stretches.split())
    expect(tab.button("Show the mistake")).to_be_hidden()


def test_a_link_does_not_start_the_review_of_an_open_game(tab):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.open("/deal/617").type("1a")
    tab.agreed_state()
    watch(tab, f"{tab.path}/replay#review")
    expect(tab.page.locator("#review-offer")).to_contain_text("even in this game")
    assert not [url for url in asked if url.endswith("/review")]


def test_axe_finds_no_violation(device, thrown):
    tab = review(device(), thrown.path)
    tab.page.get_by_text("Every move, as a table").click()
    for pane in "Review", "Moves", "Share":
        tab.button(pane).click()
        tab.expect_accessible_in_both_themes()
