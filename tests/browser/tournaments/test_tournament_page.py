"""A tournament's page, from the countdown to the close."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.contests.steps import MARKUP, OVERFLOW
from tests.browser.tournaments import steps


def test_a_tournament_leads_from_its_form_through_each_deal_to_the_close(device):
    host, phone = device(timezone_id="Asia/Tokyo"), device(size=(360, 640))
    host.page.goto("/tournaments/new")
    path = steps.hold(host, deals=2, undo=True)
    closes_at = datetime.fromisoformat(host.api(path[1:])["closes_at"])
    assert abs(closes_at - datetime.now(UTC) - timedelta(hours=2)) < timedelta(minutes=5)

    steps.on_deal(steps.enter(phone, path, MARKUP), 1)
    steps.give_up(phone)
    expect(phone.page.locator("#next-deal")).to_have_text("Start deal 2")
    board = steps.next_deal(phone, 2).settled().board()
    assert steps.on_deal(phone.reload(), 2).settled().board() == board
    table = phone.another().open("/")
    table.page.locator(".deal-chooser").click()
    expect(table.page.locator("#waiting-games button")).to_contain_text(["Tournament · Easy"])
    table.page.close()

    steps.close(host)
    steps.expect_ending(phone, "Play has stopped")
    expect(phone.page.locator("#ending-text")).to_contain_text("The organiser closed")
    phone.page.locator("#ending-standings").click()
    for tab in host, phone:
        tab.eventually(lambda tab=tab: steps.table(tab), [["1", MARKUP, "0", "0", "–"]])
    phone.expect_accessible()
    assert phone.page.evaluate(OVERFLOW) == 0


def test_a_projector_fits_half_a_club_and_says_when_the_evening_is_called_off(device):
    host = device(size=(1920, 1080), timezone_id="UTC")
    host.page.goto("/tournaments/new")
    path = steps.hold(host, starts=datetime.now(UTC) + timedelta(days=1))
    for _ in range(15):
        host.page.request.post(
            f"/api/v1{path}/entry",
            data={"name": "W" * 24},
            headers={"Authorization": f"Bearer {host.post('guests')['token']}"},
        )
    screen = host.another()
    screen.page.goto(f"{path}?view=projector")
    expect(screen.page.locator("#standings-rows tr").nth(14)).to_be_in_viewport(ratio=0.99)

    host.post(f"{path[1:]}/close")
    expect(screen.page.locator("#time-left")).to_have_text("Called off")
    expect(host.page.locator("#own-title")).to_have_text("It will not take place")
