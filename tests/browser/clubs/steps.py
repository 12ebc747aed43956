"""Making and joining a club, as a player would."""

from playwright.sync_api import expect

from tests.browser.contests.steps import heading


def make_club(tab, name, nickname):
    """Returns the invitation's path."""
    tab.page.goto("/clubs")
    tab.page.get_by_label("Club’s name").fill(name)
    tab.page.get_by_label("Your name").fill(nickname)
    tab.button("Make the club").click()
    expect(heading(tab, "On next")).to_be_visible()
    return invitation(tab)


def invitation(tab):
    return "/" + tab.page.get_by_label("Invitation link").input_value().split("/", 3)[3]


def join_club(tab, path, nickname):
    tab.page.goto(path)
    tab.page.get_by_label("Your name").fill(nickname)
    tab.button("Join the club").click()
    expect(heading(tab, "On next")).to_be_visible()
    return tab
