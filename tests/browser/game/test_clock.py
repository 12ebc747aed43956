from playwright.sync_api import expect


def test_pause_hides_the_board_and_stops_the_clock(tab):
    tab.open("/deal/1")
    expect(tab.page.locator("#time")).not_to_have_text("0:00")
    tab.button("Pause").click()
    tab.expect_status("paused")
    expect(tab.card("6S")).to_be_hidden()
    expect(tab.page.locator("#score")).to_have_text(f"{tab.state()['score']:,}")
    tab.type("1a", "r")
    expect(tab.message).to_be_empty()

    tab.set_hidden(True)
    tab.set_hidden(False)
    expect(tab.button("Resume")).to_be_focused()
    tab.press("Enter")
    tab.expect_status("playing")
    assert tab.agreed_state()["moves"] == 0


def test_a_hidden_tab_pauses_and_its_return_resumes(tab):
    tab.open("/deal/1").type("1a")
    tab.set_hidden(True)
    tab.expect_status("paused")
    tab.set_hidden(False)
    tab.expect_status("playing")
    assert tab.agreed_state()["moves"] == 1


def test_leaving_the_page_pauses(tab):
    game = tab.open("/deal/1").path.lstrip("/")
    tab.page.goto("/help")
    tab.eventually(lambda: tab.api(game)["status"], "paused")


def test_closing_the_tab_pauses(tab):
    game, other = tab.open("/deal/1").path.lstrip("/"), tab.another()
    tab.page.close(run_before_unload=True)
    other.eventually(lambda: other.api(game)["status"], "paused")


def test_five_idle_minutes_pause(tab):
    tab.page.clock.install()
    tab.open("/deal/1").page.clock.fast_forward("04:00")
    tab.type("1a")
    tab.page.clock.fast_forward("04:00")
    assert tab.agreed_state()["status"] == "playing"
    tab.page.clock.fast_forward("01:01")
    tab.expect_status("paused")


def test_a_hidden_tab_never_disturbs_the_one_that_played_last(tab):
    tab.open("/deal/1").type("1a")
    tab.agreed_state()
    other = tab.another().open(tab.path)
    other.type("2b")
    tab.expect_at("9C", "b")
    tab.set_hidden(True)
    tab.page.goto("about:blank")

    other.type("3c", "4d")
    state = other.agreed_state()
    assert (state["moves"], state["version"]) == (4, 5)
