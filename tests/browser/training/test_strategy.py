"""The strategy course, whose positions the solver judges on the device."""

from playwright.sync_api import expect

from tests.browser.training.test_lessons import begin, follow_hints, status
from training.lessons.strategy import LESSONS


def test_hints_alone_finish_the_course_on_a_phone(device):
    tab = device(size=(360, 640))
    tab.page.goto("/lessons")
    tab.page.locator("#strategy-continue").click()
    for lesson in LESSONS:
        tab.page.wait_for_url(f"**/lessons/{lesson.slug}")
        assert status(tab) == "playing"
        expect(tab.page.locator("#task")).to_be_in_viewport(ratio=1)
        tab.type(*lesson.detours)
        expect(tab.message).to_have_text(*lesson.detours.values())
        tab.button("Undo").click()
        follow_hints(tab)
        expect(tab.message).to_have_text(lesson.praise)
        tab.press("Enter")

    tab.page.wait_for_url(lambda url: "/lessons" not in url)
    tab.page.goto("/lessons")
    expect(tab.page.locator("#strategy-progress")).to_have_text("9 of 9 done")
    expect(tab.page.locator("#basics-progress")).to_have_text("13 lessons")


def test_with_no_server_the_goal_counts_only_in_a_game_that_can_be_won(device, start_server):
    server = start_server()
    tab = device(server.url, service_workers="allow", faulty_network=True).open("/").offline_ready()
    server.kill()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    begin(tab, "not-home-yet")
    tab.type("d1", "7d", "7h", "1h", "27", "1h")
    expect(tab.message).to_contain_text("does not count. The game cannot be won")
    expect(tab.message).to_be_in_viewport(ratio=0.95)
    assert status(tab) == "playing"
    assert tab.page.evaluate("localStorage.getItem('freecell.lessons')") in (None, "[]")

    tab.button("Undo").click()
    tab.button("Undo").click()
    tab.type("67")
    expect(tab.message).to_contain_text("The game can still be won.")
    tab.type("1h")
    expect(tab.page.locator("#lesson")).to_have_attribute("data-status", "done")
    expect(tab.page.get_by_role("link", name="Next lesson")).to_be_focused()
    puzzles = tab.page.get_by_role("link", name="Practise in puzzles")
    expect(puzzles).to_have_attribute("href", "/puzzles?theme=too-early-home")
    tab.expect_accessible()


def test_a_lesson_can_be_finished_by_its_hints_if_the_solver_does_not_start(tab):
    tab.page.context.route("**/solver-worker*", lambda route: route.abort())
    begin(tab, "two-parents")
    tab.type("37")
    expect(tab.message).to_contain_text("The solver did not start")
    tab.button("Undo").click()
    assert follow_hints(tab) == 0
