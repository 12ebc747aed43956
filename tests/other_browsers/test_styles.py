"""What Firefox and WebKit make of the style sheets."""

import re

import pytest

from tests.browser.replays import PlayedGame
from tests.support.processes import wait_until
from tests.support.server import ROOT

SHEETS = sorted((ROOT / "frontend/static").rglob("*.css"))
# WebKit has no forced colours to adjust to.
# Without `reading-flow`, Tab takes the tools in the usual order.
HARMLESS = {"forced-color-adjust", "reading-flow"}
UNDERSTOOD = "(all) => all.map(([name, value]) => CSS.supports(name, value))"


def declarations(sheet):
    """Each as (the rule's block, property, value)."""
    text = re.sub(r"/\*.*?\*/|@property[^}]*}| !important", "", sheet.read_text(), flags=re.S)
    for block in re.findall(r"{([^{}]*)}", text):
        for name, value in re.findall(r"([\w-]+): ([^;]+);", block):
            yield block, name, value


def test_every_declaration_is_understood_or_has_a_prefixed_twin(window):
    needed = [
        (name, value)
        for sheet in SHEETS
        for block, name, value in declarations(sheet)
        if name not in HARMLESS and not name.startswith("-") and f"-webkit-{name}:" not in block
    ]
    verdicts = window.visit("/help").run(UNDERSTOOD, needed)
    assert len(needed) > 500
    assert [each for each, is_known in zip(needed, verdicts, strict=True) if not is_known] == []


@pytest.mark.parametrize("menu", ["#speed", "#hours"])
def test_a_menu_on_a_dark_ground_is_light_on_dark(window, server, menu):
    if menu == "#speed":
        window.watch(PlayedGame(server, 1).play("1a").send("abandon"))
    else:
        window.visit("/contests/").run("() => { document.documentElement.dataset.theme = 'dark' }")

    def is_light_on_dark():
        shades = window.picture(menu).convert("L").histogram()
        return sum(shades[:100]) > 2 * sum(shades[160:]) > 0

    wait_until(is_light_on_dark, "light words on a dark menu", seconds=10)
