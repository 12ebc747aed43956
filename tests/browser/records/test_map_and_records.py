from playwright.sync_api import expect

from tests.browser.tab import winning_moves


def test_the_map_finds_a_deal_and_turns_its_pages_without_script(device):
    page = device(size=(320, 568), java_script_enabled=False).page
    page.goto("/deals")
    page.get_by_role("link", name="Hard").click()
    page.get_by_label("Find a deal").fill("#1,000,000")
    page.get_by_label("Find a deal").press("Enter")
    expect(page.locator(".square[aria-current]")).to_have_accessible_name("1,000,000, not tried")
    page.get_by_role("link", name="Next hundred").click()
    square = page.get_by_role("link", name="1,000,001, not tried")
    expect(square).to_be_in_viewport()
    expect(square).to_have_attribute("href", "/deal/1000001?difficulty=hard")


def test_a_win_reaches_the_map_and_a_square_resumes_its_game(tab):
    tab.open("/deal/1").type(*winning_moves(1))
    tab.press("Enter")
    tab.expect_win()
    tab.open("/deal/2").type("1a")
    game = tab.agreed_state()["id"]
    tab.page.goto("/deals")
    expect(tab.page.get_by_role("link", name="1, won", exact=True)).to_be_visible()
    tab.expect_accessible()
    tab.page.get_by_role("link", name="2, in progress").click()
    tab.page.wait_for_url(f"**/games/{game}")


def test_the_records_dialog_says_when_it_cannot_be_filled_and_tries_again(device):
    tab = device(faulty_network=True).open("/deal/1")
    open_records = "document.querySelector('[data-action=records]').click()"
    tab.page.route("**/profile/records", lambda route: route.abort(), times=1)
    tab.page.evaluate(open_records)
    expect(tab.page.locator("#records-error")).to_contain_text("cannot be reached")
    tab.press("Escape")
    tab.page.evaluate(open_records)
    expect(tab.page.locator("#records-summary")).to_contain_text("Finish a game")
    expect(tab.page.locator("#records-error")).to_be_empty()
