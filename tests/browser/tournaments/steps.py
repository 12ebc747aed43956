"""Holding, joining and playing a tournament as its organiser and entrants would."""

from playwright.sync_api import expect

from tests.browser.contests.steps import play, way_to_win

READ_TABLE = """(rows) => rows.map((row) =>
  [".entrant-rank", "bdi", ".deals-won", ".cards-home", ".total"]
    .map((cell) => row.querySelector(cell).textContent))"""


def hold(tab, *, title="", deals=3, undo=False, starts=None):
    """Sends the form that is on screen, and returns the new path. `starts` is in the tab's zone."""
    tab.page.locator("#title").fill(title)
    tab.page.locator("#deals").fill(str(deals))
    tab.page.locator("#undo").select_option("yes" if undo else "")
    if starts:
        tab.page.locator("#opens-at").fill(f"{starts:%Y-%m-%dT%H:%M}")
    tab.page.locator("#hold").click()
    return live(tab).path


def live(tab):
    expect(tab.page.locator("#live")).to_have_attribute("data-link", "up")
    return tab


def enter(tab, path, name=None):
    """Joins. After the start, this also begins the first deal."""
    tab.page.goto(path)
    if name:
        tab.page.locator("#name").fill(name)
    tab.page.locator("#enter").click()
    expect(tab.page.locator(".own-row")).to_be_attached()
    return tab


def on_deal(tab, number):
    expect(tab.page.locator("#deal-name")).to_contain_text(f"Deal {number} of")
    return tab.connected()


def expect_ending(tab, title):
    expect(tab.page.locator("#ending")).to_be_visible()
    expect(tab.page.locator("#ending-title")).to_have_text(title)


def win(tab):
    play(tab, way_to_win(tab))
    expect_ending(tab, "All cards home!")


def give_up(tab):
    tab.page.locator("#ask-give-up").click()
    tab.give_up()
    expect_ending(tab, "You gave up")


def next_deal(tab, number):
    tab.page.locator("#next-deal").click()
    return on_deal(tab, number)


def close(tab):
    """From the hall."""
    tab.page.locator("#ask-close").click()
    tab.page.locator("#close-yes").click()
    expect(tab.page.locator("#time-left")).to_have_text("Closed early")


def remove(tab, name):
    tab.page.locator("#ask-remove").click()
    option = tab.page.locator("#remove-whom option", has_text=name)
    tab.page.locator("#remove-whom").select_option(option.get_attribute("value"))
    tab.page.locator("#remove-yes").click()


def table(tab):
    """Each row as texts: rank, name, deals won, cards home, and moves or time."""
    return tab.page.locator("#standings-rows tr").evaluate_all(READ_TABLE)
