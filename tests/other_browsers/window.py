"""A window of either browser, used with real pointer and key events."""

import io
import json
import time

from PIL import Image

from tests.browser.tab import PATIENCE_MS, READ_BOARD

# The middle of the control with these words, once a click there would reach it.
FIND_CONTROL = """(words) => {
  const controls = document.querySelectorAll("a, button, label");
  for (const control of document.readyState === "complete" ? controls : []) {
    const name = control.getAttribute("aria-label") ?? control.textContent.trim();
    if (!name.startsWith(words) || control.disabled || !control.checkVisibility()) continue;
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (control.contains(document.elementFromPoint(...middle))) return middle;
  }
}"""
# WebKit calls an animation finished before the frame that puts its element in place.
IS_STILL = """async () => {
  const isStill = () => document.getAnimations().every((it) => it.playState !== "running");
  if (!isStill()) return false;
  await new Promise(requestAnimationFrame);
  return isStill();
}"""
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def _move_to(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}


class Window:
    def __init__(self, browser, url):
        self.browser = browser
        self.url = url

    def visit(self, path):
        self.browser.visit(self.url + path)
        return self

    def open(self, path):
        return self.visit(path).connected()

    def watch(self, game):
        self.visit(f"{game.path}/replay").expect_data("#replay", "ready", "true")
        return self

    def connected(self):
        self.expect_data("#table", "link", "up")
        return self

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        outcome = f"Promise.resolve({call}).then((it) => JSON.stringify(it ?? null))"
        return json.loads(self.browser.evaluate(outcome))

    def until(self, function, *arguments, meets=bool):
        """What the function gives, once that meets the condition. Pages may load meanwhile."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            try:
                if meets(seen := self.run(function, *arguments)):
                    return seen
            except RuntimeError as failure:
                seen = failure
            time.sleep(0.04)
        raise AssertionError(f"Waiting on {arguments or function}, last saw {seen!r}")

    def expect_data(self, selector, name, value):
        read = "(selector, name) => document.querySelector(selector).dataset[name]"
        self.until(read, selector, name, meets=lambda seen: seen == value)

    def expect_text(self, selector, words):
        read = """(selector) => {
          const element = document.querySelector(selector);
          return element.checkVisibility() ? element.innerText : "";
        }"""
        self.until(read, selector, meets=lambda seen: words in seen)

    def expect_at(self, card, pile):
        self.expect_data(f'[data-card="{card}"]', "at", pile)

    def expect_board(self, board):
        self.until(READ_BOARD, meets=lambda seen: seen == board)

    def expect_columns(self, columns):
        self.until(READ_BOARD, meets=lambda seen: seen["columns"] == list(map(list, columns)))

    def state(self):
        return self.run("async () => (await fetch(`/api/v1${location.pathname}`)).json()")

    def agreed_state(self):
        """The server's state, once everything is saved and the page shows the same."""
        self.expect_data("#table", "unsaved", "0")
        state = self.state()
        self.expect_board(state["board"])
        return state

    def box(self, selector):
        self.until(IS_STILL)
        return self.run("(it) => document.querySelector(it).getBoundingClientRect()", selector)

    def picture(self, selector):
        box = self.box(selector)
        whole = Image.open(io.BytesIO(self.browser.screenshot()))
        return whole.crop((box["left"], box["top"], box["right"], box["bottom"]))

    def point(self, name):
        """Where to press a card or a pile: near the top, which always shows."""
        box = self.box(f'[data-{"card" if len(name) == 2 else "pile"}="{name}"]')
        return box["x"] + box["width"] / 2, box["y"] + 10

    def click(self, *names):
        for name in names:
            self._use_mouse(_move_to(self.point(name)), DOWN, UP)

    def drag(self, start, end):
        halfway = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
        self._use_mouse(_move_to(start), DOWN, _move_to(halfway), _move_to(end), UP)

    def choose(self, words):
        """Click the link, button or label that begins with these words."""
        self.until(IS_STILL)
        self._use_mouse(_move_to(self.until(FIND_CONTROL, words)), DOWN, UP)

    def fill(self, label, text):
        self.choose(label)
        self.type(text)

    def type(self, *texts, holding=""):
        strokes = [(kind, key) for key in "".join(texts) for kind in ("keyDown", "keyUp")]
        if holding:
            strokes = [("keyDown", holding), *strokes, ("keyUp", holding)]
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": actions})

    def _use_mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.browser.perform({**mouse, "actions": actions})
