"""Running a club from its pages."""

import re

from playwright.sync_api import expect

from tests.accounts.visitor import PASSWORD
from tests.browser.clubs.steps import invitation, join_club, make_club
from tests.browser.contests.steps import MARKUP, OVERFLOW, heading, link

PHONE = 360, 640


def confirm(tab, name):
    with tab.page.expect_navigation():
        tab.button(name, within="#question").click()


def member(tab, name):
    return tab.page.locator(".members li").filter(has_text=name)


def test_an_organiser_runs_a_club_that_is_joined_through_signing_up(device):
    ann = device(timezone_id="Asia/Tokyo", locale="en-GB")
    bob = device(size=PHONE, timezone_id="Asia/Kolkata", locale="en-GB", faulty_network=True)
    old = make_club(ann, MARKUP, "Ann")
    bob.page.goto(old)
    ann.button("Replace the link").click()
    confirm(ann, "Replace")
    expect(ann.page.locator("#done")).to_contain_text("has been replaced")
    bob.page.get_by_label("Your name").fill("Bob")
    bob.button("Join the club").click()
    expect(heading(bob, "This invitation no longer works")).to_be_visible()

    bob.page.goto(invitation(ann))
    bob.page.get_by_role("main").get_by_role("link", name="Sign up").click()
    bob.page.get_by_label("Name").fill("clubbable")
    bob.page.get_by_label("Password").fill(PASSWORD)
    bob.button("Sign up").click()
    bob.button("Join the club").click()
    expect(heading(bob, MARKUP)).to_be_visible()

    link(ann, "Set up the weekly one").click()
    expect(ann.page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    ann.page.get_by_label("Starts at").fill("20:00")
    ann.button("Start the weekly tournament").click()
    expect(ann.page.locator("#weekly")).to_have_text("Every Friday at 20:00, Asia/Tokyo time.")
    bob.page.reload()
    expect(bob.page.locator("#coming time").last).to_contain_text("16:30")
    bob.expect_accessible()
    assert bob.page.evaluate(OVERFLOW) == 0
    link(ann, "Change or stop the weekly one").click()
    ann.button("Stop the weekly tournament").click()
    confirm(ann, "Stop it")
    expect(ann.page.locator("#weekly")).to_have_count(0)

    link(ann, "Members and settings").click()
    ann.page.get_by_label("Club’s name").fill("Renamed")
    ann.button("Rename").click()
    expect(heading(ann, "Renamed")).to_be_visible()
    member(ann, "clubbable").get_by_role("button", name="Promote").click()
    confirm(ann, "Promote")
    ann.button("Leave the club").click()
    confirm(ann, "Leave")
    expect(ann.page.get_by_text("You are in no club yet")).to_be_visible()

    bob.page.reload()
    join_club(ann, invitation(bob), MARKUP)
    link(bob, "Members and settings").click()
    expect(bob.page.locator(".members bdi")).to_have_text(["clubbable", MARKUP])
    bob.expect_accessible()
    member(bob, MARKUP).get_by_role("button", name="Remove").click()
    expect(heading(bob, f"Remove {MARKUP}?")).to_be_visible()
    confirm(bob, "Remove")
    assert ann.page.request.get(ann.path).status == 404
    bob.button("Delete the club").click()
    confirm(bob, "Delete")
    expect(bob.page).to_have_url(re.compile("/clubs$"))
    expect(bob.page.get_by_text("You are in no club yet")).to_be_visible()
