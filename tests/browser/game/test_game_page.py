from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.positions import BLOCKING


def test_a_first_visit_deals_and_a_later_one_resumes(tab):
    tab.open("/").type("1a")
    first = tab.agreed_state()
    assert first["moves"] == 1

    tab.open("/").expect_status("playing")
    assert tab.path == f"/games/{first['id']}"
    assert tab.agreed_state()["board"] == first["board"]
    tab.reload().button("Undo").click()
    assert tab.agreed_state()["board"] == first["layout"]


def test_one_undo_takes_back_auto_play_and_the_cards_stay(tab):
    tab.open("/deal/1").set_switch("Auto-play", True)
    tab.reload().type("6a", "6b")
    assert tab.agreed_state()["board"]["foundations"] == {"C": 2, "D": 0, "H": 0, "S": 1}

    tab.button("Undo").click()
    state = tab.agreed_state()
    assert (state["moves"], state["board"]["columns"][5][-3:]) == (1, ["AS", "AC", "2C"])

    tab.set_switch("Auto-play", False)
    tab.button("Redo").click()
    assert tab.agreed_state()["moves"] == 5


def test_a_typed_number_is_dealt_and_a_bad_one_is_explained(device):
    tab = device(faulty_network=True).open("/deal/1")
    first = tab.path
    for bad in "0", str(2**33), "<b>six</b>":
        tab.choose_deal(bad)
        expect(tab.page.locator("#deal-error")).to_contain_text("8,589,934,591")
        assert tab.page.locator("#deal-error *").count() == 0
        tab.press("Escape")
    assert tab.path == first

    tab.choose_deal(" #1,000,000 ", "Hard")
    expect(tab.page.locator(".deal-chooser")).to_have_text("Deal #1000000 Hard")
    assert tab.agreed_state()["board"]["cells"] == [None] * 3
    assert tab.api(first.lstrip("/"))["status"] == "abandoned"


def test_a_shared_link_deals_the_same_game_to_someone_else(device):
    tab = device().open("/deal/-1?difficulty=hard")
    tab.button("Share").click()
    link = tab.page.get_by_label("Let someone play this deal").input_value()
    tab.button("Copy the deal's link").click()
    expect(tab.page.locator("#share-status")).to_have_text("Link copied.")

    friend = device().open(link)
    assert friend.board() == tab.board()
    assert friend.path != tab.path


def test_the_game_left_for_a_shared_link_waits_and_can_be_resumed(tab):
    tab.open("/deal/1").type("1a")
    waiting = tab.agreed_state()
    linked = tab.open("/deal/2").path
    tab.page.locator(".deal-chooser").click()
    tab.page.get_by_role("button", name="Deal #1 · Easy").click()

    tab.expect_at("6S", "a")
    assert tab.agreed_state()["id"] == waiting["id"]
    tab.expect_status("playing")
    assert tab.api(linked.lstrip("/"))["status"] == "paused"


def test_blocked_offers_a_way_out(tab):
    opening = tab.open("/deal/1").board()
    tab.type(*BLOCKING)
    tab.expect_status("blocked")
    tab.button("Undo", within="#blocked").click()
    tab.expect_status("playing")

    tab.press("Control+y")
    tab.button("Restart", within="#blocked").click()
    tab.eventually(tab.board, opening)
    assert tab.api("records")["easy"]["played"] == 1


def test_a_stranger_watches_live_and_cannot_play(device):
    player = device().open("/deal/1")
    watcher = device().open(player.path)
    expect(watcher.page.get_by_text("You are watching")).to_be_visible()
    expect(watcher.button("Undo")).to_be_hidden()
    watcher.click("9C", "b")
    watcher.type("3c")
    player.type("1a")
    watcher.expect_at("6S", "a")
    assert watcher.agreed_state()["moves"] == 1


def test_the_look_is_remembered(tab):
    tab.open("/deal/1").button("Settings").click()
    tab.page.get_by_label("Theme").select_option("dark")
    tab.page.get_by_role("switch", name="Four-colour").check()
    expect(tab.reload().page.locator("html")).to_have_attribute("data-theme", "dark")
    colours = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    assert tab.page.locator("[data-card]").evaluate_all(colours) == 4


def test_a_first_visit_is_small_and_phones_fetch_no_portraits(device, server):
    # The page's own resource timings sometimes leave out the pictures that styles ask for.
    def visit(tab):
        requests = []
        tab.page.on("requestfinished", lambda request: requests.append(request))
        return tab.open("/"), requests

    def portraits(requests):
        return len({each.url for each in requests if "/courts/" in each.url})

    (_, on_phone), (desktop, on_desktop) = visit(device(size=(360, 640))), visit(device())
    desktop.eventually(lambda: portraits(on_desktop), 12)
    assert portraits(on_phone) == 0
    assert all(each.url.startswith(server.url) for each in on_desktop)
    assert 50_000 < sum(each.sizes()["responseBodySize"] for each in list(on_desktop)) < 200_000


def test_the_labels_of_the_tools_stay_apart_on_the_narrowest_phone(device):
    tab = device(size=(320, 568)).open("/deal/617")
    edges = tab.page.locator(".tools > button:visible").evaluate_all(
        """tools => tools.map((tool) => {
            const range = document.createRange();
            range.selectNodeContents(tool);
            const { left, right } = range.getBoundingClientRect();
            return [left, right];
        })"""
    )
    assert min(after[0] - before[1] for before, after in pairwise(sorted(edges))) >= 6
