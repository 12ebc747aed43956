from playwright.sync_api import expect

from tests.browser.tab import winning_line, winning_moves


def test_617_is_won_by_clicks(tab):
    tab.open("/deal/617")
    for _, card, pile in winning_line(617):
        tab.click(card, pile)
    tab.expect_win()

    expect(tab.page.locator(".best:visible")).to_have_count(3)
    tab.button("Records").click()
    best = tab.page.locator('[data-difficulty="easy"] [data-figure="best_moves"]')
    expect(best).to_have_text(str(tab.state()["moves"]))


def test_617_is_won_by_drags(tab):
    tab.open("/deal/617")
    for _, card, pile in winning_line(617):
        tab.drag(card, tab.point(pile))
    tab.expect_win()

    opening = tab.state()["layout"]
    tab.open_banner_extras()
    tab.button("Play again").click()
    tab.eventually(tab.board, opening)


def test_617_is_won_by_touch_on_a_phone(device):
    phone = device(size=(360, 640), has_touch=True, is_mobile=True).open("/deal/617")
    for _, card, pile in winning_line(617):
        phone.tap(card, pile)
    phone.expect_win()


def test_617_is_won_by_typed_moves_while_the_cards_fly(device):
    tab = device(reduced_motion="no-preference").open("/deal/617")
    tab.keyboard.type("".join(winning_moves(617)))
    tab.press("Enter")
    tab.expect_win()

    won = tab.path
    tab.button("New Deal", within="#won").click()
    expect(tab.page.locator("#won")).to_be_hidden()
    assert tab.path != won
    assert tab.agreed_state()["moves"] == 0


def test_617_is_won_by_arrows_and_enter(tab):
    def focused(name):
        return tab.page.evaluate(f"document.activeElement.dataset.{name}")

    def go_to(pile):
        upper, lower = "abcdCDHS", "12345678"
        nonlocal at
        if at in lower and pile in upper:
            tab.press("Home", "Shift+Tab")
            at = "S"
        elif at in upper and pile in lower:
            tab.press("ArrowDown")
            at = lower[upper.index(at)]
        row = upper if pile in upper else lower
        distance = (row.index(pile) - row.index(at)) % 8
        tab.press(*(["ArrowRight"] * distance if distance < 5 else ["ArrowLeft"] * (8 - distance)))
        at = pile

    tab.open("/deal/617").press("ArrowDown")
    at = "1"
    for text, card, pile in winning_line(617):
        go_to(text[0])
        for _ in range(13):
            if focused("card") != card:
                tab.press("ArrowUp")
            else:
                break
        tab.press("Enter")
        go_to(pile)
        tab.press("Space")
    tab.expect_win()


def test_a_tab_closed_during_auto_finish_counts_one_win(device):
    tab = device(reduced_motion="no-preference").open("/deal/617")
    tab.type(*winning_moves(617))
    tab.press("Enter")
    tab.expect_at("KS", "h")
    path, later = tab.path, tab.another()
    tab.page.close()

    later.open(path).expect_win()
    records = later.api("records")["easy"]
    assert (records["played"], records["won"]) == (1, 1)
