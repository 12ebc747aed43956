"""Deal 1 exposes 6S 9C 2H 6H 6C 3D 8C TC, and column 6 ends AC AS 2C 3D."""

import pytest
from playwright.sync_api import expect

from tests.browser.contests.steps import start
from tests.browser.positions import LONGEST_COLUMN
from tests.browser.tab import winning_line

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
# Two presses in one task, which no busy machine can part.
TAP_TWICE = """([clientX, clientY]) => {
  for (const type of ["pointerdown", "pointerup", "pointerdown", "pointerup"]) {
    const press = { clientX, clientY, bubbles: true, isPrimary: true, pointerId: 1 };
    document.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent(type, press));
  }
}"""
CLOSE_AND_TAP = """([clientX, clientY]) => {
  const press = { clientX, clientY, bubbles: true, isPrimary: true, pointerId: 1 };
  const send = (type) =>
    document.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent(type, press));
  send("pointerup");
  document.querySelector("dialog[open]").close();
  ["pointerdown", "pointerup"].forEach(send);
}"""
HOLD_FLIGHTS = "document.getAnimations().forEach((each) => each.pause())"


def quick(tab, path="/deal/1"):
    tab.open(path).set_switch("Quick play", True)
    return tab.settled()


def middle_of(tab, card):
    box = tab.card(card).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.35


def test_a_tap_moves_and_spare_cards_follow_and_the_choice_is_kept(device):
    phone = quick(device(**PHONE))
    phone.tap_when_seen("3D")
    phone.expect_at("3D", "a")
    phone.eventually(lambda: phone.api("preferences")["one_tap"], True)
    phone.reload().tap_when_seen("2C")
    phone.expect_at("2C", "h")
    assert phone.agreed_state()["moves"] == 5


def test_another_tap_tries_the_next_place_as_the_same_move(device):
    phone = quick(device(**PHONE), "/deal/8")
    phone.type(*LONGEST_COLUMN[:1])
    before = phone.agreed_state()
    card = before["board"]["columns"][0][-1]
    for pile in "2", "b", "2":
        phone.tap_when_seen(card)
        phone.expect_at(card, pile)
    after = phone.agreed_state()
    assert (after["moves"], after["undos"]) == (before["moves"] + 1, 0)
    phone.button("Undo").click()
    assert phone.agreed_state()["board"] == before["board"]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_double_tap_never_moves_the_card_underneath(device, motion):
    phone = quick(device(**PHONE, reduced_motion=motion))
    phone.page.evaluate(TAP_TWICE, middle_of(phone, "6S"))
    assert phone.settled().agreed_state()["line"] == [["1a"]]


def test_a_tap_on_a_card_in_flight_moves_no_other(device):
    phone = quick(device(**PHONE, reduced_motion="no-preference"))
    point = middle_of(phone, "6S")
    hold = f"addEventListener('pointerup', () => {HOLD_FLIGHTS}, {{ once: true }})"
    phone.page.evaluate(hold)
    phone.page.touchscreen.tap(*point)
    phone.page.wait_for_timeout(550)  # longer than a double tap
    phone.page.touchscreen.tap(*point)
    assert phone.state()["line"] in ([], [["1a"]])
    expect(phone.page.locator("#moves")).to_have_text("1")


def test_taps_on_a_dead_connection_are_saved_as_they_were_shown(device, proxy):
    phone = quick(device(proxy.url, **PHONE, faulty_network=True), "/deal/8")
    proxy.go_down()
    for _ in range(2):
        phone.tap_when_seen(phone.board()["columns"][0][-1])
    phone.tap_when_seen(phone.board()["columns"][1][-1])
    shown = phone.board()
    proxy.mend()
    state = phone.connected().agreed_state()
    assert (state["board"], len(state["line"]), state["undos"]) == (shown, 2, 0)


def test_in_a_contest_it_moves_only_to_a_sole_sensible_place(device):
    phone = quick(device(**PHONE))
    contest = phone.post("contests", deal=8)
    phone.page.goto(contest["url"])
    start(phone)
    first, second = phone.board()["columns"][0][:-3:-1]
    phone.tap_when_seen(first)
    phone.tap_when_seen(second)
    phone.expect_at(second, "2")
    phone.tap_when_seen(second)
    phone.expect_at(second, "b")
    assert len(phone.agreed_state()["line"]) == 3


def test_the_exposed_card_brings_the_run_that_fits(tab):
    tab.open("/deal/1")
    line = winning_line(1)
    for number, (text, card, pile) in enumerate(line):
        columns = tab.board()["columns"]
        is_run_onto_card = pile.isdigit() and text[0].isdigit() and columns[int(pile) - 1]
        if is_run_onto_card and (exposed := columns[int(text[0]) - 1][-1]) != card:
            tab.click(exposed, columns[int(pile) - 1][-1])
            tab.expect_at(card, pile)
            assert len(tab.agreed_state()["line"]) == number + 1
            return
        tab.click(card, pile)
    raise AssertionError("the line moves no run")


def test_the_offer_comes_once_and_is_one_press(device):
    tab = device()
    offer = tab.open("/deal/617").page.locator("#quick-play-offer")
    for _, card, pile in winning_line(617)[:11]:
        tab.click(card, pile)
    expect(offer).to_be_hidden()
    tab.click(*winning_line(617)[11][1:])
    if offer.is_hidden():
        tab.open("/deal/2")
    tab.expect_accessible()
    tab.button("Turn it on").click()
    expect(offer).to_be_hidden()
    tab.eventually(lambda: tab.api("preferences")["one_tap"], True)
    assert tab.api("preferences")["auto_play"]

    tab.set_switch("Quick play", False)
    tab.eventually(lambda: tab.api("preferences")["one_tap"], False)
    expect(tab.open("/deal/3").page.locator("#quick-play-offer")).to_be_hidden()


def test_a_second_tap_takes_a_place_that_auto_play_has_just_made(device):
    phone = quick(device(**PHONE))
    columns = "9S KH", "TS KS", "JH KC", "JC KD", "JD QS", "JS QH", "QC", "QD"
    pasted = "\n: ".join(["Foundations: H-T C-T D-T S-8\nFreecells: - - - -", *columns])
    phone.open(f"/games/{phone.post('imports', board=pasted)['id']}")
    for pile in "a", "1":
        phone.tap_when_seen("KH")
        phone.expect_at("KH", pile)
    assert phone.agreed_state()["line"] == [["1a", "1h"], ["a1"]]


def test_a_double_tap_that_closes_a_dialog_does_not_reach_the_cards(device):
    phone = quick(device(**PHONE))
    x, y = middle_of(phone, "6S")
    phone.button("Records").click()
    phone.page.evaluate(CLOSE_AND_TAP, [x, y])
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    assert phone.agreed_state()["moves"] == 0
    phone.tap_when_seen("6S")
    phone.expect_at("6S", "a")
