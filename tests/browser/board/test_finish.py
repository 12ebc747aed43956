"""Buried cards, flourishes, and what a first visit fetches."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from games.formats.boards import write_board
from games.rules.deals import deal
from games.rules.moves import apply, resolve
from games.rules.notation import parse_move
from tests.browser.positions import BLOCKING

CARD_ON_TOP = "([x, y]) => document.elementFromPoint(x, y + 60).dataset.card"
MOVING = """() => document.getAnimations().filter(({ effect }) =>
  effect.getKeyframes()[0]?.transform?.includes("rotate")).length"""


def test_a_right_click_or_a_long_press_shows_a_buried_card(device):
    tab = device(size=(360, 640), has_touch=True).open("/deal/1")
    x, y = point = tab.point("AH")

    def showing():
        return tab.page.evaluate(CARD_ON_TOP, point)

    covering = showing()
    tab.page.mouse.move(x, y)
    tab.page.mouse.down(button="right")
    assert showing() == "AH" != covering
    tab.page.mouse.up(button="right")
    assert showing() == covering

    finger = tab.page.context.new_cdp_session(tab.page)
    for kind, points, card in ("touchStart", [{"x": x, "y": y}], "AH"), ("touchEnd", [], covering):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.eventually(showing, card)
    expect(tab.message).to_be_empty()
    tab.type("wah")
    assert showing() == "AH"


def test_the_deal_is_animated_and_gives_way_to_a_move(device):
    tab = device(reduced_motion="no-preference")
    animations = tab.page.context.new_cdp_session(tab.page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    assert tab.open("/deal/1").page.evaluate(MOVING) == 52
    tab.type("1a")
    assert tab.page.evaluate(MOVING) == 0


def test_a_game_that_begins_blocked_offers_no_undo(tab):
    board = deal(1)
    for move in BLOCKING:
        board = apply(board, resolve(board, parse_move(move)))
    script = """async (board) => (await fetch("/api/v1/imports", {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.split("=")[1] },
      body: JSON.stringify({ board }),
    })).json()"""
    game = tab.open("/deal/1").page.evaluate(script, write_board(board))
    tab.open(f"/games/{game['id']}")
    expect(tab.button("Restart", within="#blocked")).to_be_visible()
    expect(tab.button("Undo", within="#blocked")).to_be_hidden()


def test_the_first_move_does_not_wait_for_the_socket(device, proxy):
    proxy.cut()
    tab = device(proxy.url, faulty_network=True)
    tab.page.goto("/deal/1")
    tab.expect_at("6S", "1")
    tab.click("6S", "a")
    tab.expect_at("6S", "a")
    expect(tab.page.locator("#table")).to_have_attribute("data-unsaved", "1")


def test_the_page_is_bundled_stays_on_the_site_and_can_be_installed(tab, server):
    addresses = []
    tab.page.on("request", lambda request: addresses.append(request.url))
    tab.open("/")
    assert all(address.startswith(f"{server.url}/") for address in addresses)
    assert not [each for each in addresses if "/net/" in each or "/board/board." in each]

    found = tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert found["errors"] == []
    icons = tab.page.request.get(found["url"]).json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        picture = Image.open(BytesIO(tab.page.request.get(icon["src"]).body()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
