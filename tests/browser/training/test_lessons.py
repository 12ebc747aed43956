from playwright.sync_api import expect

from tests.browser.accounts import enter
from training.lessons.basics import LESSONS

FIRST_MARKED = """(name) => [...document.querySelectorAll(`#board .${name}`)]
  .sort((one, other) => one.style.zIndex - other.style.zIndex)
  .map(({ dataset }) => dataset.card ?? dataset.pile)[0]"""


def status(tab):
    return tab.page.locator("#lesson").get_attribute("data-status")


def begin(tab, slug):
    tab.page.goto(f"/lessons/{slug}")
    assert status(tab) == "playing"


def follow_hints(tab):
    """Acts only on what is highlighted, and gives the number of times that was Undo."""
    undos = 0
    for _ in range(20):
        tab.type("iii")
        if source := tab.page.evaluate(FIRST_MARKED, "hint-source"):
            tab.click(source, tab.page.evaluate(FIRST_MARKED, "hint-target"))
        else:
            tab.page.locator("button.hint-source").click()
            undos += 1
        if status(tab) == "done":
            return undos
    raise AssertionError("the hints did not finish the lesson")


def test_hints_alone_finish_the_course_and_the_saved_game_waits(tab):
    tab.open("/deal/1").type("6a")
    saved = tab.agreed_state()["id"]
    tab.button("How to play").click()
    tab.page.get_by_role("link", name="Take the lessons").click()
    tab.eventually(lambda: tab.api(f"games/{saved}")["status"], "paused")

    def everything():
        return [tab.api(path) for path in (f"games/{saved}", "games", "records", "history")]

    before = everything()
    tab.page.locator("#basics").get_by_role("link", name="Start the first lesson").click()
    for lesson in LESSONS:
        tab.page.wait_for_url(f"**/lessons/{lesson.slug}")
        assert status(tab) == "playing"
        follow_hints(tab)
        expect(tab.message).to_have_text(lesson.praise)
        assert everything() == before
        tab.press("Enter")

    tab.page.wait_for_url("**/games/*")
    assert tab.connected().state()["difficulty"] == "relaxed"
    assert tab.api(f"games/{saved}") == before[0]
    tab.page.goto("/lessons")
    expect(tab.page.locator("#basics-progress")).to_have_text(
        f"{len(LESSONS)} of {len(LESSONS)} done"
    )


def test_a_wrong_move_gets_kind_words_and_the_hint_still_helps(tab):
    begin(tab, "cells")
    start = tab.board()
    tab.click("KC", "KD")
    expect(tab.message).to_contain_text("Not quite.")
    expect(tab.message).to_contain_text("each to an empty cell")
    for marked in (set(), set()), ({"KC"}, set()), ({"KC"}, {"a"}):
        tab.button("Tutorial Hint").click()
        assert (tab.marked("hint-source"), tab.marked("hint-target")) == marked

    tab.drag("KD", tab.point("a"))
    expect(tab.message).to_contain_text("spend them on the kings")
    assert follow_hints(tab) == 0
    tab.button("Restart Step").click()
    assert (tab.board(), status(tab)) == (start, "playing")

    tab.type("1d", "wth")
    expect(tab.message).to_contain_text("column 1, under 1 card")
    tab.type("i")
    expect(tab.message).to_contain_text("One king is still in the way")

    begin(tab, "undo")
    tab.type("61")
    assert follow_hints(tab) == 2


def test_a_detours_words_are_shown_only_at_its_position(tab):
    begin(tab, "empty-columns")
    expect(tab.page.locator("#scene")).to_be_visible()
    tab.type("21")
    expect(tab.message).to_contain_text("now under 2 cards")
    expect(tab.page.locator("#scene")).to_be_hidden()
    tab.button("Restart Step").click()
    tab.type("23", "12", "32")
    expect(tab.message).to_contain_text("of hearts is free to go home")


def test_the_undo_lesson_has_a_redo_and_says_why_it_is_not_done(tab):
    begin(tab, "undo")
    start = tab.board()
    tab.button("Undo").click()
    assert tab.board() != start
    tab.button("Redo").click()
    assert tab.board() == start
    tab.type("58", "15", "1h")
    expect(tab.message).to_contain_text("Only Undo puts it back.")
    assert follow_hints(tab) == 4


def test_the_offer_goes_for_good_and_progress_follows_the_account(device):
    tab = device(size=(640, 360)).open("/deal/1")
    offer = tab.page.locator("#lesson-offer")
    expect(offer).to_be_visible()
    lowest = "(all) => Math.max(...all.map((card) => card.getBoundingClientRect().bottom))"
    cards = tab.page.locator(".card")
    tab.eventually(lambda: cards.evaluate_all(lowest) <= offer.bounding_box()["y"], True)
    tab.type("6a")
    expect(offer).to_be_hidden()
    expect(tab.open("/deal/2").page.locator("#lesson-offer")).to_be_hidden()

    enter(tab, "Sign up", "learner")
    begin(tab, "moving")
    with tab.page.expect_response("**/preferences"):
        tab.type("31")

    other = device().open("/")
    other.button("No lessons, thank you").click()
    expect(other.page.locator("#lesson-offer")).to_be_hidden()
    enter(other, "Sign in", "learner").page.goto("/lessons")
    expect(other.page.locator(".course .done")).to_contain_text(["Move a card"])
    expect(other.page.locator("#basics-continue")).to_have_attribute(
        "href", f"{other.page.url}/building"
    )


def test_axe_finds_no_violation(tab):
    for path in "/lessons/moving", "/lessons", "/help":
        tab.page.goto(path)
        if path == "/lessons/moving":
            tab.type("iii")
        tab.expect_accessible_in_both_themes()
        if path == "/lessons/moving":
            tab.type("31")
