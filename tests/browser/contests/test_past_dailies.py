"""A past daily, from the calendar to the board and back."""

import re

from playwright.sync_api import expect

from tests.browser.contests.steps import heading, link, passes_axe, play, way_to_win

CUT_OFF = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.innerText)"


def test_a_past_day_is_played_from_the_calendar_and_counts_for_its_medal(device):
    tab = device(size=(360, 640))
    tab.page.goto("/daily")
    tab.page.locator("[rel=prev]").click()
    tab.page.get_by_role("link", name=re.compile(r"^28 ")).click()
    tab.button("Play", within="#past-relaxed").click()
    tab.page.wait_for_url("**/games/*")
    tab.connected()
    expect(tab.page.locator("#deal-name")).to_contain_text("Daily, 28 ")
    expect(tab.page.locator("#difficulty-name")).to_have_text("Relaxed")
    expect(link(tab, "Calendar")).to_be_visible()
    for width in 320, 414, 390, 360:
        tab.page.set_viewport_size({"width": width, "height": 640})
        assert tab.page.locator(".deal-chooser .names > *").evaluate_all(CUT_OFF) == [], width

    tab.type("1a")
    tab.press("Control+z")
    tab.agreed_state()
    other = tab.another().open("/deal/1")
    other.page.locator(".deal-chooser").click()
    expect(other.button(re.compile(r"^Daily, 28 \w+ \d+ · Relaxed"))).to_be_visible()
    other.page.close()
    tab.button("Resume").click()

    play(tab, way_to_win(tab))
    expect(heading(tab, "You won!")).to_be_visible()
    tab.agreed_state()
    link(tab, "Back to the calendar").click()
    expect(tab.page.locator(".month-medal")).to_contain_text("1 of them later. 4 more for bronze")
    expect(tab.page.locator("#streak")).to_have_text("0 days")
    tab.page.get_by_role("link", name="Relaxed: won later").click()
    expect(tab.button("Play again")).to_be_enabled()
    passes_axe(tab)
    link(tab, "Replay").click()
    expect(heading(tab, "Daily, 28 ")).to_be_visible()
