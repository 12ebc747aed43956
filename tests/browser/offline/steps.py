"""What a player does with no server, and what the server should hold afterwards."""

from playwright.sync_api import expect

from tests.browser.tab import winning_moves

HAS_COLLECTIONS = "() => Object.keys(localStorage).filter((k) => /collection/.test(k)).length == 3"
WAITING_KEYS = "() => Object.keys(localStorage).filter((key) => key.startsWith('freecell-games.'))"


def first_visit(device, url, path="/", **options):
    """A device that has been to the board once, and has all that offline play needs."""
    tab = device(url, service_workers="allow", faulty_network=True, **options)
    tab.open(path).offline_ready().eventually(lambda: tab.page.evaluate(HAS_COLLECTIONS), True)
    return tab


def reopen(tab, path="/"):
    """Closes the tab, and opens the site in a new one."""
    later = tab.another()
    tab.page.close()
    later.page.goto(path)
    expect(later.page.locator("#deal-name")).to_contain_text("Deal #")
    return later


def number_on(tab):
    return int(tab.page.locator("#deal-name").inner_text().partition("#")[2])


def deal(tab, number="", difficulty=None, *, gives_up=False):
    """Deals through the dialog, and returns the number that was dealt."""
    tab.choose_deal(str(number), difficulty)
    if gives_up:
        tab.give_up()
    expect(tab.page.locator("#deal-dialog")).to_be_hidden()
    return number_on(tab)


def win(tab):
    tab.type(*winning_moves(number_on(tab)))
    expect(tab.page.get_by_role("heading", name="You won!")).to_be_visible()


def take_hint(tab):
    tab.button("Hint").click()
    expect(tab.page.locator("#curio")).to_have_attribute("data-mood", "winning")


def wait_until_uploaded(tab):
    tab.eventually(lambda: tab.page.evaluate(WAITING_KEYS), [])


def expect_history(history, expected):
    """`expected` has (deal, difficulty, won, hints), oldest first."""
    games = history["results"][::-1]
    assert [(g["deal"], g["difficulty"], g["won"], g["hints"]) for g in games] == expected
    assert all(game["offline"] for game in games)


def expect_verified(server):
    finished = server.manage("verify")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert "Traceback" not in server.log()
