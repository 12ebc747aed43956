from playwright.sync_api import expect

from tests.browser.accounts import enter, switch

COUNT_NOTES = """() => {
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { window.notes += 1; start.call(this, when); };
}"""
NOTE_FIRST_LOOK = """new MutationObserver((_, observer) => {
  if (!document.body) return;
  window.firstLook = [document.documentElement.dataset.theme, document.documentElement.className];
  observer.disconnect();
}).observe(document, { childList: true, subtree: true })"""


def test_preferences_follow_the_account_and_precede_the_first_paint(device):
    tab = device().open("/deal/1")
    switch(tab, "Four-colour deck")
    enter(tab, "Sign up", "player31")
    tab.page.goto("/account/")
    with tab.page.expect_response("**/preferences"):
        tab.page.get_by_label("Theme").select_option("dark")

    other = device()
    other.page.add_init_script(NOTE_FIRST_LOOK)
    enter(other.open("/"), "Sign in", "player31")
    assert other.page.evaluate("firstLook") == ["dark", "four-colour"]


def test_the_left_handed_layout_swaps_the_top_row_for_eye_and_keys(tab):
    switch(tab.open("/deal/1?difficulty=hard"), "Left-handed layout")
    assert sorted("abcCDHS", key=lambda pile: tab.point(pile)[0]) == list("CDHSabc")
    tab.pile("C").focus()
    for pile in "DHSabc":
        tab.press("Tab")
        expect(tab.pile(pile)).to_be_focused()
    tab.press("ArrowDown")
    expect(tab.card(tab.board()["columns"][7][-1])).to_be_focused()
    tab.click("6S", "a")
    tab.expect_at("6S", "a")


def test_sound_and_animation_can_be_switched(device):
    tab = device(reduced_motion="no-preference").open("/deal/1")
    tab.page.evaluate(COUNT_NOTES)
    tab.type("1a")
    assert tab.page.evaluate("notes") == 0
    expect(tab.card("6S")).to_have_css("transition-duration", "0.22s")
    switch(tab, "Sound")
    switch(tab, "Animation", False)
    tab.page.wait_for_timeout(250)
    tab.type("2b")
    assert tab.page.evaluate("[notes, document.getAnimations().length]") == [1, 0]


def test_privacy_that_was_not_saved_is_not_shown_as_on(device):
    tab = device(faulty_network=True).open("/deal/1")
    tab.page.route("**/preferences", lambda route: route.abort())
    tab.button("Settings").click()
    private = tab.page.get_by_role("switch", name="Private games")
    private.click()
    expect(tab.page.locator("#preferences-error")).to_contain_text("Not saved.")
    expect(private).not_to_be_checked()
