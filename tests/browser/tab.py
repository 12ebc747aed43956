"""A browser tab, used as a player would use it."""

import re
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.rules.automatic import auto_finish
from games.rules.deals import deal
from games.rules.moves import apply, resolve
from games.rules.notation import parse_move
from tests.support.fc_solve import solution

PATIENCE_MS = 20_000
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# Columns are read from top to bottom of the screen, so this checks the drawing too.
READ_BOARD = """() => {
  const top = (card) => card.getBoundingClientRect().top;
  const at = (pile) => [...document.querySelectorAll(`[data-at="${pile}"]`)]
    .sort((one, other) => top(one) - top(other)).map((card) => card.dataset.card);
  const cells = [..."abcd"].filter((c) => !document.querySelector(`[data-pile="${c}"]`).hidden);
  const height = (suit) => at("h").filter((card) => card[1] === suit).length;
  return {
    columns: [..."12345678"].map(at),
    cells: cells.map((cell) => at(cell)[0] ?? null),
    foundations: Object.fromEntries([..."CDHS"].map((suit) => [suit, height(suit)])),
  };
}"""

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

TYPE_AT_ONCE = """(keys) => {
  for (const key of keys) {
    const press = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(press);
  }
}"""
POST = """async ([path, body]) => {
  const token = document.cookie.match(/_csrf=([^;]*)/)[1];
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return (await fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}"""
UNTIL_SEEN = "new Promise((resolve) => setTimeout(resolve, 520))"
# More than this, and the moves are only the way to a win. Drawing each would take seconds.
MOVES_TYPED_SINGLY = 25


def winning_line(number):
    return line_from(deal(number), solution(number))


def line_from(board, moves):
    """Each move by hand up to auto-finish, as (text, the card to take, the pile to put it on)."""
    line = []
    for text in moves:
        step = resolve(board, parse_move(text))
        card = board.pile(step.source)[-step.count]
        line.append((step.text, card, card[1] if step.target == "h" else step.target))
        board = apply(board, step)
        if auto_finish(board):
            return line
    raise AssertionError("the solution did not win")


def winning_moves(number):
    return [text for text, _, _ in winning_line(number)]


class Tab:
    def __init__(self, page):
        self.page = page
        self.keyboard = page.keyboard
        self.message = page.locator("#message")

    def open(self, path):
        self.page.goto(path)
        return self.connected()

    def reload(self):
        self.page.reload()
        return self.connected()

    def connected(self):
        expect(self.page.locator("#table")).to_have_attribute("data-link", "up")
        return self

    def offline_ready(self):
        expect(self.page.locator("html")).to_have_attribute("data-offline", "ready")
        return self

    def settled(self):
        """Once no card is in the air."""
        self.page.evaluate("Promise.allSettled(document.getAnimations().map((it) => it.finished))")
        return self

    def another(self):
        """A new tab on the same device."""
        return Tab(self.page.context.new_page())

    @property
    def path(self):
        return self.page.evaluate("location.pathname")

    def api(self, path):
        return self.page.request.get(f"/api/v1/{path}").json()

    def post(self, path, **body):
        return self.page.evaluate(POST, [f"/api/v1/{path}", body])

    def state(self):
        return self.api(self.path.lstrip("/"))

    def board(self):
        return self.page.evaluate(READ_BOARD)

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def pile(self, pile):
        return self.page.locator(f'[data-pile="{pile}"]')

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True)

    def marked(self, class_name):
        script = "(all) => all.map(({ dataset }) => dataset.card ?? dataset.pile)"
        return set(self.page.locator(f".{class_name}").evaluate_all(script))

    def point(self, name):
        """Where to press a card or a pile: near the top, which always shows."""
        selector = f'[data-{"card" if len(name) == 2 else "pile"}="{name}"]'
        script = """(selector) => {
          const { x, y, width } = document.querySelector(selector).getBoundingClientRect();
          return [x + width / 2, y + 6];
        }"""
        return self.page.evaluate(script, selector)

    def click(self, *names):
        for name in names:
            self.page.mouse.click(*self.point(name))

    def tap(self, *names):
        for name in names:
            self.page.touchscreen.tap(*self.point(name))

    def tap_when_seen(self, card):
        """Taps a card, after as long as a player needs to see that it lies there."""
        self.settled().page.evaluate(UNTIL_SEEN)
        self.tap(card)

    def drag(self, card, point, *, release=True):
        self.page.mouse.move(*self.point(card))
        self.page.mouse.down()
        self.page.mouse.move(*point, steps=2)
        if release:
            self.page.mouse.up()

    def swipe(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            touches = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def type(self, *moves):
        if len(moves) > MOVES_TYPED_SINGLY:
            self.page.evaluate(TYPE_AT_ONCE, "".join(moves[:-2]))
            moves = moves[-2:]
        self.keyboard.type("".join(moves))

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def set_hidden(self, hidden):
        """Headless Chromium never hides a tab, so this plays the browser's part."""
        self.page.evaluate(SET_HIDDEN, hidden)

    def set_switch(self, name, is_on):
        self.button("Settings").click()
        self.page.get_by_role("switch", name=re.compile(f"^{name}")).set_checked(is_on)
        self.press("Escape")

    def choose_deal(self, number="", difficulty=None):
        self.page.locator(".deal-chooser").click()
        if difficulty:
            self.page.get_by_role("radio", name=difficulty).check()
        self.page.get_by_label("Deal number").fill(number)
        self.button("Deal").click()

    def give_up(self):
        """Answers the question that comes before a game with moves is given up."""
        self.page.locator('#give-up-yes[aria-disabled="false"]').click()

    def open_banner_extras(self):
        self.button("More", within="#won").click()

    def eventually(self, read, expected):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while read() != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(40)
        assert read() == expected

    def expect_at(self, card, pile):
        expect(self.card(card)).to_have_attribute("data-at", pile)

    def expect_status(self, status):
        self.eventually(lambda: self.state()["status"], status)
        expect(self.page.locator("#table")).to_have_attribute("data-status", status)

    def agreed_state(self):
        """The server's state, once everything is saved and the page shows the same."""
        expect(self.page.locator("#table")).to_have_attribute("data-unsaved", "0")
        state = self.state()
        self.eventually(self.board, state["board"])
        expect(self.page.locator("#moves")).to_have_text(str(state["moves"]))
        expect(self.page.locator("#undos")).to_have_text(str(state["undos"]))
        return state

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()
        state = self.agreed_state()
        assert state["status"] == "won"
        expect(self.page.locator("#won-moves")).to_have_text(str(state["moves"]))
        expect(self.page.locator("#won-score")).to_have_text(f"{state['score']:,}")

    def expect_accessible(self, part=None, **options):
        # Loading axe again would throw away what the browser has compiled of it.
        axe = Axe(axe_script="null") if self.page.evaluate("'axe' in window") else Axe()
        results = axe.run(self.page, part, {"resultTypes": ["violations"], **options})
        assert results.violations_count == 0, results.generate_report()

    def expect_accessible_in_both_themes(self, part=None):
        """A theme changes only colours, so the other rules are checked once."""
        for theme, options in ("light", {}), ("dark", {"runOnly": COLOUR_RULES}):
            self.page.emulate_media(color_scheme=theme)
            expect(self.page.locator("html")).to_have_attribute("data-theme", theme)
            self.expect_accessible(part, **options)
