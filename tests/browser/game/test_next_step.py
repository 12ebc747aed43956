"""The one step that the winner's banner leads to."""

from playwright.sync_api import expect

from tests.browser.tab import winning_moves

SOLVER_PATIENCE_MS = 90_000


def win(tab):
    """Wins the game on the table, and returns the banner's main button."""
    tab.type(*winning_moves(tab.state()["deal"]))
    tab.press("Enter")
    expect(tab.page.locator("#won")).to_be_visible()
    return tab.page.locator("#won .primary:visible")


def test_deal_2_follows_deal_1_even_on_another_device(tab, device):
    expect(win(tab.open("/deal/1"))).to_have_text("Next deal #2")
    par = tab.api(f"{tab.path.lstrip('/')}/par")["par"]
    expect(tab.page.locator("#won-par")).to_have_text(str(par))
    tab.expect_accessible("#won")

    other = device(storage_state={"cookies": tab.page.context.cookies()}).open(tab.path)
    other.button("Next deal #2").click()
    expect(other.page.locator(".deal-chooser")).to_have_text("Deal #2 Easy")
    expect(win(other.connected())).to_have_text("Next deal #3")
    expect(other.page.locator("#won-streak")).to_have_text("2 wins in a row")


def test_a_random_deal_leads_to_new_deal_with_the_next_number_in_reach(tab):
    number = tab.open("/").state()["deal"]
    expect(win(tab)).to_have_text("New Deal")
    tab.button("Next deal", within="#won").click()
    expect(tab.page.locator("#deal-name")).to_have_text(f"Deal #{number + 1}")


def test_no_number_follows_the_last_one_or_a_rated_deal(tab):
    rated = tab.open(f"/deal/{2**33 - 1}").api("collections/relaxed")["deals"][0]
    for address in tab.path, f"/deal/{rated}?difficulty=relaxed":
        expect(win(tab.open(address))).to_have_text("New Deal")
        expect(tab.page.locator('#won [data-action="next-deal"]:visible')).to_have_count(0)


def test_the_order_goes_on_past_an_unwinnable_deal_at_the_same_difficulty(tab):
    warning = tab.open("/deal/-1").page.locator("#unwinnable")
    expect(warning).to_be_visible(timeout=SOLVER_PATIENCE_MS)
    expect(tab.button("Next deal")).to_be_hidden()
    tab.open("/deal/11982?difficulty=hard").button("Next deal").click(timeout=SOLVER_PATIENCE_MS)
    expect(tab.page.locator(".deal-chooser")).to_have_text("Deal #11983 Hard")
    assert tab.api("records")["hard"]["played"] == 0
