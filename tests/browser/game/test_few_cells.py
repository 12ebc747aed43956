"""The board and its words with two cells, one or none."""

from playwright.sync_api import expect

from games.rules.deals import deal
from tests.browser.tab import line_from
from tests.support.fc_solve import solution


def test_with_no_cells_a_deal_is_warned_of_or_laid_out_and_won(device):
    tab = device(size=(320, 568)).open("/deal/1?difficulty=no-cells")
    # Deal 1 has no first move, so the blocked notice's Restart would do nothing.
    expect(tab.page.locator("#unwinnable")).to_contain_text("New Deal finds one that can")
    expect(tab.page.locator("#blocked")).to_be_hidden()
    expect(tab.page.locator("#unwinnable-next")).to_be_hidden()

    tab.choose_deal("164")
    expect(tab.page.locator(".deal-chooser")).to_have_text("Deal #164 No cells")
    assert tab.settled().board()["cells"] == []
    assert tab.point("C")[0] == tab.point("3")[0]
    tab.page.mouse.dblclick(*tab.point("6S"))
    expect(tab.message).to_contain_text("this game has no free cells")
    tab.pile("C").focus()
    tab.press("ArrowUp")
    expect(tab.page.locator('[data-at="3"]:focus')).to_be_visible()

    tab.type(*[text for text, _, _ in line_from(deal(164, 0), solution(164, 0))])
    tab.press("Enter")
    tab.expect_win()
    expect(tab.page.locator("#won-new")).to_be_visible()
    expect(tab.button("Next deal", within="#won")).to_be_hidden()


def test_the_cells_are_one_choice_and_the_board_follows_it(device):
    tab = device(size=(320, 568)).open("/deal/164?difficulty=no-cells")
    tab.choose_deal("164", "1 cell")
    expect(tab.page.locator("#difficulty-name")).to_have_text("One cell")
    tab.settled().type("1a")
    tab.page.mouse.dblclick(*tab.settled().point("6H"))
    expect(tab.message).to_contain_text("the cell is taken")
    assert tab.point("S")[0] == tab.point("8")[0]
    tab.set_switch("Left", True)
    tab.eventually(lambda: tab.point("a")[0], tab.point("8")[0])

    tab.page.locator(".deal-chooser").click()
    expect(tab.page.get_by_role("radio", name="1 cell")).to_be_checked()
    tab.expect_accessible("#deal-dialog")
