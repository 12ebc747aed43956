"""Finished lessons and settings are kept with the player, even if the device forgets them."""

from playwright.sync_api import expect

from tests.browser.accounts import enter, follow_menu, switch

SOLUTIONS = {"moving": ["31"], "building": ["21", "31", "41"], "runs": ["21", "2h"]}
# All that a guest's device held before the server kept these for guests.
OLD_STORAGE = """() => {
  localStorage.setItem("freecell.lessons", '["moving","runs"]');
  localStorage.setItem("freecell.preferences", JSON.stringify({
    theme: "dark", four_colour: false, auto_play: true, animation: true, sound: false,
    left_handed: false, private_games: true, difficulty: "hard",
  }));
}"""


def play(tab, slug):
    with tab.page.expect_response("**/preferences"):
        tab.type(*SOLUTIONS[slug])


def finish(tab, slug):
    tab.page.goto(f"/lessons/{slug}")
    play(tab, slug)


def done_after_losing_storage(tab):
    tab.page.evaluate("localStorage.clear()")
    tab.page.goto("/lessons")
    links = tab.page.locator(".course .done")
    return links.evaluate_all("(all) => all.map((link) => link.dataset.lesson)")


def test_a_guests_lessons_and_settings_outlast_the_storage_and_signing_out(tab):
    finish(tab, "moving")
    finish(tab, "building")
    switch(tab.open("/deal/1"), "Four-colour deck")
    assert done_after_losing_storage(tab) == ["moving", "building"]
    expect(tab.page.locator("html")).to_have_class("four-colour")

    follow_menu(enter(tab.open("/"), "Sign up", "learner2"), "Account")
    tab.button("Sign out").click()
    expect(tab.page.get_by_text("You are signed out.")).to_be_visible()
    enter(tab.open("/"), "Sign in", "learner2")
    assert done_after_losing_storage(tab) == ["moving", "building"]


def test_two_devices_do_not_erase_each_others_lessons(device):
    one = enter(device().open("/"), "Sign up", "learner3")
    other = enter(device().open("/"), "Sign in", "learner3")
    other.page.goto("/lessons/runs")
    finish(one, "moving")
    play(other, "runs")
    assert done_after_losing_storage(one) == ["moving", "runs"]


def test_what_only_the_device_holds_is_carried_over_once_there_is_a_guest(tab):
    tab.page.goto("/help")
    tab.page.evaluate(OLD_STORAGE)
    tab.page.goto("/lessons", wait_until="networkidle")
    expect(tab.page.locator(".course .done")).to_have_count(2)
    assert not [each for each in tab.page.context.cookies() if "session" in each["name"]]

    tab.open("/deal/1")
    tab.eventually(lambda: tab.api("preferences")["lessons_done"], ["moving", "runs"])
    kept = tab.api("preferences")
    assert (kept["theme"], kept["auto_play"], kept["private_games"]) == ("dark", True, False)
    assert done_after_losing_storage(tab) == ["moving", "runs"]
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_guests_choice_that_failed_to_go_is_sent_by_the_next_page(device):
    tab = device(faulty_network=True).open("/deal/1")
    other = tab.another().open("/deal/1")
    tab.page.route("**/preferences", lambda route: route.abort())
    tab.button("Settings").click()
    with tab.page.expect_event("requestfailed"):
        tab.page.get_by_role("switch", name="Four-colour deck").check()
    expect(other.page.locator("html")).to_have_class("four-colour")
    other.page.reload()
    other.eventually(lambda: other.api("preferences")["four_colour"], True)


def test_the_table_says_that_signing_in_made_the_account_private(device):
    enter(device().open("/"), "Sign up", "learner4")
    tab = device(size=(360, 640)).open("/deal/1")
    switch(tab, "Private games")
    flash = enter(tab, "Sign in", "learner4").page.locator("#flash")
    expect(flash).to_contain_text("private now")
    tab.button("OK").click()
    expect(flash).to_be_hidden()
