"""Contest pages after a double click, Back, midnight or lost cookies."""

from playwright.sync_api import expect

from tests.accounts.visitor import PASSWORD
from tests.browser.contests.steps import give_up, heading, join, link, passes_axe, start
from tests.browser.contests.test_contests import PHONE, made_by, sign_up
from tests.stack.test_contests import win
from tests.support.client import Player, command

ASK_FOR_AN_OLD_DAILY = """() => {
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url.replace(/daily-[0-9]{4}/, "daily-2020")); }
  };
}"""


def test_a_double_click_makes_one_contest_and_joining_is_not_ready(tab, server):
    for button in "Make the challenge", "Open a lobby":
        tab.page.goto("/contests/")
        tab.button(button).dblclick(delay=60)
        expect(tab.button("Copy link")).to_be_visible()
    assert sorted(each["kind"] for each in tab.api("contests")["results"]) == ["friend", "race"]

    tab.page.goto(made_by(Player(server), kind="race", deal=1))
    tab.button("Join the race").click()
    # The second half lands after the button has changed its meaning.
    expect(tab.button("I’m ready")).to_be_visible()
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    tab.page.wait_for_timeout(300)
    expect(tab.page.locator("#racers li").last).to_contain_text("Not ready")


def test_the_address_and_the_page_agree_after_back_forward_and_reload(tab, server):
    path = made_by(Player(server), deal=1)
    tab.page.goto(path)
    board = start(tab).path
    tab.reload()
    for _ in range(2):
        tab.page.go_back()
        expect(tab.button("Resume")).to_be_enabled()
        assert tab.path == path
        tab.page.go_forward()
        assert tab.connected().path == board
        expect(tab.button("Resume")).to_have_count(0)


def test_a_link_opened_after_the_bare_one_is_reported_and_a_second_is_told(device, server):
    portal, tab = Player(server), device(size=PHONE)
    path = made_by(portal, deal=1)
    tab.page.goto(path)
    give_up(start(tab))
    tab.page.goto(f"{path}?ref=first")
    expect(tab.page.locator("#own-status")).to_contain_text("counts for the link")
    assert portal.http.get(path.lstrip("/")).json()["others"][0]["reference"] == "first"
    tab.page.goto(f"{path}?ref=second")
    expect(heading(tab, "This link cannot be used here")).to_be_visible()
    passes_axe(tab)


def test_an_unwinnable_challenge_warns_its_maker_and_its_entrants(device):
    host, friend = device(), device(size=PHONE)
    host.page.goto("/contests/?deal=11982")
    host.button("Make the challenge").click()
    expect(host.page.locator("#no-win")).to_be_visible()
    friend.page.goto(host.path)
    expect(friend.page.get_by_text("cannot be won with 4 free cells")).to_be_visible()
    expect(friend.button("Start the clock and deal")).to_be_visible()
    assert "11982" not in friend.page.content()


def test_standings_are_pushed_and_stay_true_through_an_outage_and_signing_out(
    device, server, proxy
):
    host, tab = Player(server), device(proxy.url, size=PHONE, faulty_network=True)
    path = made_by(host, deal=1)
    tab.page.goto(f"/account/sign-up?next={path}")
    sign_up(tab, "pushed-entrant")
    give_up(start(tab))
    link(tab, "Standings").click()
    expect(tab.page.locator("#others .you")).to_contain_text("Gave up · 0 of 52 home")
    proxy.cut()
    expect(tab.page.locator("#stale")).to_be_visible()
    attempt = host.http.post(f"{path.lstrip('/')}/attempt", json={}).json()
    proxy.mend()
    expect(link(tab, "Watch")).to_be_visible()
    expect(tab.page.locator("#stale")).to_be_hidden()
    win(host, attempt)
    expect(tab.page.locator("#ranked")).to_contain_text("Chose the deal")

    # The script draws what the template does.
    standings = tab.page.locator("#standings")
    drawn = standings.aria_snapshot()
    without_script = device(java_script_enabled=False)
    without_script.page.context.add_cookies(tab.page.context.cookies())
    without_script.page.goto(path)
    assert without_script.page.locator("#standings").aria_snapshot() == drawn

    tab.page.context.clear_cookies()
    proxy.cut()
    proxy.mend()
    expect(heading(tab, "You have been signed out")).to_be_visible()


def test_the_daily_page_follows_an_attempt_made_elsewhere_and_one_that_has_gone_moves_on(device):
    tab = device(size=PHONE, faulty_network=True).open("/deal/1")
    tab.page.goto("/daily")
    first, other = tab.page.locator(".daily").first, tab.another()
    other.page.goto(first.get_attribute("href"))
    start(other)
    expect(first).to_contain_text("Resume")

    # As at midnight, for a daily that nobody entered.
    tab.page.goto(tab.page.locator(".daily").last.get_attribute("href"))
    gone = tab.page.request.get("/contests/daily-2020-01-01-relaxed")
    tab.page.route(tab.page.url, lambda route: route.fulfill(response=gone))
    tab.page.evaluate(ASK_FOR_AN_OLD_DAILY)
    tab.set_hidden(False)
    expect(link(tab, "Today’s dailies")).to_be_visible()


def test_a_watcher_and_a_racer_are_told_how_the_rematch_stands(device, server):
    keen, away, other = (Player(server) for _ in range(3))
    path = made_by(keen, kind="race", deal=1)
    race = path.split("/")[-1]
    tab, watcher = join(device(), path, "Tess"), device(size=PHONE)
    watcher.page.goto(path)
    for racer in keen, away:
        racer.http.post(f"races/{race}/seat", json={"ready": True})
    tab.button("I’m ready").click()
    give_up(tab.connected())
    keen.send(keen.http.post(f"contests/{race}/attempt", json={}).json()["id"], command("abandon"))
    rematch = keen.http.post(f"races/{race}/rematch").json()["id"]
    expect(tab.button("Join the rematch")).to_be_visible()
    expect(link(watcher, "Go to the rematch")).to_be_visible()
    for racer in other, keen:
        racer.http.post(f"races/{rematch}/seat", json={"ready": True})
    expect(watcher.page.locator("#advice")).to_contain_text("The rematch has started")
    expect(tab.page.locator("#ending-status")).to_contain_text("The rematch has started")
    tab.button("Go to the rematch").click()
    tab.page.wait_for_url(f"**/contests/{rematch}")


def test_a_racer_whose_cookies_are_cleared_is_told_and_joins_again(device, server):
    tab = join(device(size=PHONE, faulty_network=True), made_by(Player(server), kind="race"), "Al")
    tab.page.context.clear_cookies()
    tab.button("I’m ready").click()
    expect(heading(tab, "This browser has lost its cookies")).to_be_visible()
    passes_axe(tab)
    link(tab, "Go on as a guest").click()
    tab.button("Join the race").click()
    expect(tab.button("Leave")).to_be_visible()


def test_resume_without_cookies_deals_no_second_attempt(device, server):
    host, tab = Player(server), device(faulty_network=True)
    path = made_by(host, deal=1)
    tab.page.goto(path)
    start(tab).page.goto(path)
    tab.page.context.clear_cookies()
    tab.button("Resume").click()
    expect(heading(tab, "This browser has lost its cookies")).to_be_visible()
    assert host.http.get(path.lstrip("/")).json()["entrants"] == 1


def test_an_entrant_who_is_signed_out_signs_in_and_plays_on(device, server, proxy):
    tab = device(proxy.url, faulty_network=True)
    tab.page.goto(f"/account/sign-up?next={made_by(Player(server), deal=1)}")
    sign_up(tab, "signed-out-entrant")
    start(tab).type("1a")
    game = tab.agreed_state()["id"]
    tab.page.context.clear_cookies()
    proxy.cut()
    proxy.mend()
    expect(heading(tab, "You have been signed out")).to_be_visible()
    tab.page.get_by_role("dialog").get_by_role("link", name="Sign in").click()
    tab.page.get_by_label("Name", exact=False).fill("signed-out-entrant")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button("Sign in").click()
    tab.button("Resume").click()
    assert tab.connected().agreed_state()["id"] == game
