"""A cached page is made for nobody, and still knows who is looking."""

import re

from playwright.sync_api import expect

from tests.accounts.visitor import PASSWORD
from tests.browser.accounts import enter, switch
from tests.browser.offline.pages import is_from_cache
from training.lessons.basics import LESSONS

# With this many seconds on each request, a cached page is up before the server has answered.
SLOW = 0.12


def test_a_cached_header_follows_signing_in_and_out(visit, gateway):
    tab = visit(gateway.url)
    gateway.latency = SLOW
    switch(enter(tab, "Sign up", "commuter"), "Four-colour deck")
    assert not is_from_cache(tab)
    tab.page.wait_for_function("() => localStorage['freecell.viewer'].includes('colour\":true')")

    gateway.go_down()
    tab.page.goto("/help")
    expect(tab.page.locator(".who")).to_have_text("commuter")
    expect(tab.page.locator("html")).to_contain_class("four-colour")
    tab.button("Menu").click()
    expect(tab.page.locator(".menu-head p")).to_have_text("Signed in as commuter")
    expect(tab.page.locator(".ways-in")).to_have_count(0)

    gateway.mend()
    tab.page.goto("/account/sign-out")
    tab.button("Sign out").click()
    expect(tab.page.get_by_text("You are signed out.")).to_be_visible()
    gateway.go_down()
    tab.page.goto("/help")
    expect(tab.page.locator(".who")).to_have_text("Sign in")
    expect(tab.page.locator("html")).not_to_contain_class("four-colour")
    expect(tab.page.locator('#site-dialog a[href="/account/"]')).to_have_count(0)
    assert "commuter" not in tab.page.evaluate("JSON.stringify(localStorage)")


def test_a_message_that_the_server_sends_late_is_still_shown(visit, device, gateway):
    enter(device().open("/"), "Sign up", "latecomer")
    tab = visit(gateway.url)
    switch(tab, "Private games")
    # A lesson shows no messages, so this one waits for the board.
    tab.page.goto(f"/account/sign-in?next=/lessons/{LESSONS[0].slug}")
    tab.page.get_by_label("Name").fill("latecomer")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign in").click()
    expect(tab.page.locator("#lesson")).to_be_visible()
    gateway.latency = SLOW
    tab.open("/")
    assert is_from_cache(tab)
    expect(tab.page.locator("#flash")).to_contain_text("games are private now")
    tab.button("OK").click()
    expect(tab.page.locator("#flash")).to_have_count(0)


def test_a_cached_page_fetches_a_missing_csrf_cookie(visit, gateway):
    tab = visit(gateway.url)
    gateway.go_down()
    tab.page.goto("/settings")
    tab.page.context.clear_cookies(name=re.compile("_csrf$"))
    tab.page.get_by_role("switch", name="Sound").check()
    gateway.mend()
    tab.eventually(lambda: tab.api("preferences")["sound"], True)


def test_a_cached_page_sends_nothing_for_an_account_that_has_changed(visit, device, gateway):
    other = enter(device().open("/"), "Sign up", "second")
    tab = enter(visit(gateway.url), "Sign up", "first")
    gateway.go_down()
    tab.page.goto("/settings")
    tab.page.get_by_role("switch", name="Sound").check()
    tab.page.context.add_cookies(other.page.context.cookies())
    gateway.mend()
    expect(tab.page.locator(".who")).to_have_text("second")
    expect(tab.page.get_by_role("switch", name="Sound")).not_to_be_checked()
    assert tab.api("preferences")["sound"] is False


def test_a_cached_board_says_that_its_account_was_signed_out(visit, gateway):
    tab = enter(visit(gateway.url), "Sign up", "leaver")
    tab.page.goto("/help")
    tab.page.context.clear_cookies()
    gateway.latency = SLOW
    tab.page.goto("/", wait_until="commit")
    expect(tab.page.locator("#signed-out")).to_be_visible()
    expect(tab.page.locator(".who")).to_have_text("Sign in")


def test_settings_and_lessons_from_offline_reach_the_server_later(visit, start_server):
    server = start_server()
    tab = enter(visit(server.url), "Sign up", "learner")
    server.kill()
    tab.page.goto("/settings")
    tab.page.get_by_label("Theme").select_option("dark")
    tab.page.get_by_role("switch", name="Private games").click()
    expect(tab.page.locator("#preferences-error")).to_contain_text("Not saved.")
    lesson = LESSONS[0]
    tab.page.goto(f"/lessons/{lesson.slug}")
    tab.type("31")
    expect(tab.page.get_by_role("link", name="Next lesson")).to_be_visible()
    tab.page.goto("/lessons")
    expect(tab.page.locator("#basics-progress")).to_contain_text("1 of")
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")

    server.start()
    tab.eventually(lambda: tab.api("preferences")["lessons_done"], [lesson.slug])
    saved = tab.api("preferences")
    assert (saved["theme"], saved["private_games"]) == ("dark", False)
