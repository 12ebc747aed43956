"""A club's evening, from making the club to its spreadsheet and its season."""

import csv
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.clubs.steps import join_club, make_club
from tests.browser.contests.steps import OVERFLOW, link, play, way_to_win
from tests.browser.proxy import Proxy
from tests.browser.tournaments import steps

FORMULA = "=1+1"
TITLE = "Club night"
# Whoever has not joined by then gets their cards by the same button, so a slow machine passes too.
COUNTDOWN = timedelta(seconds=4)


def schedule_three_deals(organiser):
    link(organiser, "Hold a tournament").click()
    expect(organiser.page.locator("#hold")).to_be_enabled()
    start = organiser.page.locator("#opens-at")
    start.evaluate("(field) => (field.step = 1)")  # so that the test need not wait a whole minute
    moment = datetime.now(UTC) + COUNTDOWN
    # A browser drops seconds of :00, and Playwright then takes the value for a wrong one.
    start.fill(f"{moment:%Y-%m-%dT%H:%M}:{moment.second or 1:02}")
    steps.hold(organiser, title=TITLE, deals=3)


def enter_from_the_club(tab):
    tab.page.reload()
    tab.page.locator("#coming").get_by_role("link", name=TITLE).click()
    steps.live(tab).page.locator("#enter").click()


def win(tab, line):
    """Returns the moves that the win took."""
    play(tab, line)
    steps.expect_ending(tab, "All cards home!")
    return int(tab.page.locator("#ending-moves").inner_text())


def nearly_win(tab, line):
    """Plays all but the last move. Returns the cards that are home, once that is saved."""
    play(tab, line[:-1])
    expect(tab.page.locator("#table")).to_have_attribute("data-unsaved", "0")
    return tab.page.locator('#room [data-at="h"]').count()


def spreadsheet(organiser):
    with organiser.page.expect_download() as download:
        link(organiser, "Download the spreadsheet").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [[row[key] for key in ("Rank", "Player", "Won", "Cards home", "Moves")] for row in rows]


def hold_an_evening(device, one, other):
    """The organiser and the latecomer use `one` server, and the two others use the `other`."""
    with Proxy(other.port) as proxy:
        organiser, late = device(one.url, timezone_id="UTC"), device(one.url)
        phone = device(other.url, (360, 640), is_mobile=True, has_touch=True)
        dropped = device(proxy.url, faulty_network=True)
        invitation = make_club(organiser, "Patience club", "Ann")
        join_club(phone, invitation, "Bob")
        join_club(dropped, invitation, FORMULA)
        schedule_three_deals(organiser)
        for tab in phone, dropped:
            enter_from_the_club(tab)
        first = way_to_win(steps.on_deal(phone, 1))
        opening = phone.board()
        assert steps.on_deal(dropped, 1).settled().board() == opening

        proxy.go_down()
        play(dropped, first)
        expect(dropped.page.locator("#unsaved-win")).to_be_visible()
        moves = win(phone, first)
        so_far = [["1", "Bob", "1", "0", str(moves)], ["2", FORMULA, "0", "0", "–"]]
        organiser.eventually(lambda: steps.table(organiser), so_far)
        proxy.mend()
        steps.expect_ending(dropped, "All cards home!")

        enter_from_the_club(join_club(late, invitation, "Dee"))
        assert steps.on_deal(late, 1).settled().board() == opening
        home_late = nearly_win(late, first)
        steps.give_up(late)
        second = way_to_win(steps.next_deal(phone, 2))
        more_moves = win(phone, second)
        steps.give_up(steps.next_deal(phone, 3))
        home_at_close = nearly_win(steps.next_deal(dropped, 2), second)
        steps.close(organiser)
        steps.expect_ending(dropped, "Play has stopped")

        table = [
            ["1", "Bob", "2", "0", str(moves + more_moves)],
            ["2", FORMULA, "1", str(home_at_close), str(moves)],
            ["3", "Dee", "0", str(home_late), "–"],
        ]
        for tab in phone, dropped, late:
            tab.page.locator("#ending-standings").click()
        for tab in organiser, phone, dropped, late:
            tab.eventually(lambda tab=tab: steps.table(tab), table)
        assert phone.page.evaluate(OVERFLOW) == 0
        as_cells = {FORMULA: f"'{FORMULA}", "–": "0"}
        assert spreadsheet(organiser) == [[as_cells.get(it, it) for it in row] for row in table]

        phone.page.locator("#club-link").tap()
        expect(phone.page.locator("#past")).to_contain_text(TITLE)
        expect(phone.page.locator("#season bdi")).to_have_text(["Bob", FORMULA, "Dee"])
        expect(phone.page.locator("#season .decides")).to_have_text(["3", "2", "1"])


def test_everyone_and_the_spreadsheet_agree_on_an_evening(device, server):
    hold_an_evening(device, server, server)


def test_the_same_on_two_processes(postgres, redis, start_server, device):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    one, other = (start_server(**env) for _ in range(2))
    hold_an_evening(device, one, other)
    assert "Traceback" not in one.log() + other.log()
