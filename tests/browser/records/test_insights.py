from playwright.sync_api import expect


def test_the_profile_fills_in_its_insights_once_a_game_is_studied(device):
    tab = device(size=(360, 640)).open("/deal/1")
    tab.click("6S", "a")
    tab.settled()
    tab.post(f"games/{tab.state()['id']}/restart")
    tab.page.goto("/profile")
    panel = tab.page.locator("#insights")
    expect(panel).to_contain_text("You won 0 of 1 deal", timeout=120_000)
    expect(panel.locator(".studying")).to_have_count(0)
    expect(panel.get_by_role("link", name="Puzzles from your games")).to_be_visible()
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    tab.expect_accessible()


def test_the_page_of_own_puzzles_stops_saying_that_it_is_studying(tab):
    tab.open("/deal/1").click("6S", "a")
    tab.agreed_state()
    tab.post(f"games/{tab.state()['id']}/restart")
    tab.page.goto("/puzzles?own=1")
    expect(tab.page.locator("#own-skill")).to_contain_text("You have none yet", timeout=120_000)
