"""A player who cannot see: the keys go in, and only Chromium's accessibility tree comes out."""

import re

from games.rules.board import Board
from games.rules.cards import RANKS, SUITS, card_name

CARDS = {card_name(rank + suit): rank + suit for rank in RANKS for suit in SUITS}
IN_A_COLUMN = re.compile(r"(.+), column (\d)(?:, under (\d+) cards?)?")


class Listener:
    def __init__(self, tab):
        self.press, self.type, self.eventually = tab.press, tab.type, tab.eventually
        self._chromium = tab.page.context.new_cdp_session(tab.page)

    def _ask(self, method, element, **query):
        handle = self._chromium.send("Runtime.evaluate", {"expression": element})["result"]
        query["objectId"] = handle["objectId"]
        return self._chromium.send(f"Accessibility.{method}", query)["nodes"]

    def _names(self, element, role):
        nodes = self._ask("queryAXTree", element, role=role)
        return [node["name"]["value"] for node in nodes if not node["ignored"]]

    def buttons(self):
        return self._names("document", "button")

    def heard(self):
        return " ".join(self._names("document.querySelector('[aria-live]')", "StaticText"))

    def focus(self):
        """The name of what has the focus, which must be something that a reader would speak."""
        [node] = self._ask("getPartialAXTree", "document.activeElement", fetchRelatives=False)
        assert not node["ignored"], "the focus is lost"
        assert node["role"]["value"] in {"button", "heading", "link", "radio", "switch", "textbox"}
        return node["name"]["value"]

    def press_until(self, key, words):
        for _ in range(30):
            if words in self.focus():
                return
            self.press(key)
        raise AssertionError(f"{key} never reached {words}")

    def opening_layout(self):
        names = self.buttons()
        found = [match.groups("0") for name in names if (match := IN_A_COLUMN.fullmatch(name))]
        found.sort(key=lambda each: -int(each[2]))
        columns = [tuple(CARDS[card] for card, at, _ in found if at == n) for n in "12345678"]
        return Board(tuple(columns), tuple(None for name in names if name.startswith("cell ")))
