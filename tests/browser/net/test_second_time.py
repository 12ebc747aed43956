"""Double clicks, lost answers, reloads, second tabs and second devices."""

from urllib.parse import unquote

from playwright.sync_api import expect

from tests.accounts.visitor import PASSWORD
from tests.browser.contests.steps import link


def double_click(tab, button):
    """As slowly as people do, so that the first click's work is done before the second."""
    box = button.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in 1, 2:
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.page.wait_for_timeout(300)


def deals_asked_for(tab):
    asked = []
    tab.page.on("request", lambda it: it.url.endswith("/games") and asked.append(it.method))
    return asked


def sign(tab, way, name):
    tab.page.get_by_label("Name", exact=False).fill(name)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.button(way).click()
    return tab.connected()


def test_a_double_click_deals_once_and_undoes_twice(tab):
    tab.open("/deal/1").type("6a", "6b")
    double_click(tab, tab.button("Undo"))
    assert tab.agreed_state()["undos"] == 2
    asked = deals_asked_for(tab)
    double_click(tab, tab.button("New Deal", within=".tools"))
    tab.give_up()
    expect(tab.page.locator("#deal-name")).not_to_have_text("Deal #1")
    assert asked == ["POST"]


def test_a_deal_whose_answer_was_lost_is_not_dealt_again(device):
    tab = device(faulty_network=True).open("/deal/1")
    tab.page.route("**/api/v1/games", lambda route: route.fetch() and route.abort(), times=1)
    tab.button("New Deal", within=".tools").click()
    expect(tab.message).to_contain_text("cannot be reached")
    [dealt] = tab.api("games")["results"]
    tab.button("New Deal", within=".tools").click()
    tab.eventually(lambda: tab.path, f"/games/{dealt['id']}")
    assert tab.api("games")["results"] == [dealt]


def test_a_dialog_outlasts_a_double_click_and_a_drag_that_leaves_it(tab):
    double_click(tab, tab.open("/deal/1").page.locator(".deal-chooser"))
    tab.page.get_by_label("Deal number").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(2, 2)
    tab.page.mouse.up()
    expect(tab.page.locator("#deal-dialog")).to_be_visible()
    tab.page.mouse.click(2, 2)
    expect(tab.page.locator("#deal-dialog")).to_be_hidden()


def test_a_pause_that_was_asked_for_outlasts_a_reload_and_another_device(tab, device):
    tab.open("/deal/1").type("6a")
    tab.press("p")
    tab.expect_status("paused")
    version = tab.state()["version"]
    other = device(storage_state={"cookies": tab.page.context.cookies()})
    for each in tab.reload(), other.open("/"):
        expect(each.page.get_by_text("The clock is stopped")).to_be_visible()
    assert tab.state()["version"] == version
    other.button("Resume").click()
    tab.expect_status("playing")


def test_a_pause_with_the_link_down_says_that_the_clock_runs(device):
    tab = device(faulty_network=True).open("/deal/1")
    tab.page.context.set_offline(True)
    tab.type("6a")
    tab.press("p")
    expect(tab.page.locator("#paused")).to_contain_text("the clock runs on")
    tab.page.context.set_offline(False)
    expect(tab.page.locator("#paused")).to_contain_text("The clock is stopped")


def test_a_pause_asked_for_offline_outlasts_its_tab(device):
    tab = device(faulty_network=True).open("/deal/1")
    path, later = tab.path, tab.another()
    tab.page.context.set_offline(True)
    tab.type("6a")
    tab.press("p")
    tab.page.close()
    later.page.context.set_offline(False)
    expect(later.open(path).page.get_by_text("The clock is stopped")).to_be_visible()
    later.button("Resume").click()
    later.expect_status("playing")
    later.reload().expect_status("playing")


def test_signing_in_comes_back_to_a_chosen_deal_but_not_to_a_random_one(device):
    tab = device(size=(1400, 800))
    for address, is_chosen in ("/", False), ("/deal/2", True):
        game = tab.open(address).path
        href = link(tab.reload(), "Sign in").first.get_attribute("href")
        assert unquote(href).endswith(f"next={game if is_chosen else '/'}")


def test_two_tabs_offline_share_one_line_of_play(device):
    first = device(faulty_network=True).open("/deal/1")
    second = first.another().open(first.path)
    first.page.context.set_offline(True)
    first.type("6a", "6b", "1c")
    second.expect_at("6S", "c")
    second.type("5d")
    first.expect_at("6C", "d")
    first.page.context.set_offline(False)
    assert [tab.agreed_state()["moves"] for tab in (first, second)] == [4, 4]


def test_signing_in_on_a_second_device_opens_the_game_in_progress_on_both(tab, device):
    tab.page.goto("/account/sign-up")
    sign(tab, "Sign up", "two_devices").open("/deal/1").type("6a")
    game = f"/games/{tab.agreed_state()['id']}"
    second = device(size=(1400, 800)).open("/")
    link(second, "Sign in").first.click()
    assert sign(second, "Sign in", "two_devices").path == game
    assert tab.open("/").path == game


def test_a_reload_after_making_a_token_makes_no_second_one(tab):
    tab.page.goto("/account/sign-up")
    sign(tab, "Sign up", "one_token").page.goto("/account/")
    tab.page.get_by_label("New token").fill("mine")
    # As if the page's modules were yet to load.
    tab.page.route(
        "**/account/account-page*.js", lambda route: route.fulfill(content_type="text/javascript")
    )
    tab.button("Make token").dblclick()
    expect(tab.page.locator("#new-token")).to_be_visible()
    tab.page.reload()
    expect(tab.button("Revoke mine")).to_have_count(1)
    expect(tab.page.locator("#new-token")).to_have_count(0)


def test_a_reload_keeps_the_review_open_but_does_not_ask_for_one(tab):
    tab.open("/deal/1").type("6a")
    tab.page.goto(f"/games/{tab.agreed_state()['id']}/replay")
    tab.page.locator("#replay[data-ready] #review-tab").click()
    tab.page.reload()
    tab.page.locator("#replay[data-ready] #ask-review").click()
    expect(tab.page.locator("#findings")).to_be_visible()
    tab.page.reload()
    expect(tab.page.locator("#findings")).to_be_visible()
