"""Offline play with two cells, one or none, and the upload of many games."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline.steps import (
    deal,
    expect_history,
    first_visit,
    reopen,
    take_hint,
    wait_until_uploaded,
)
from tests.support.device import DeviceGame

COUNT_READS = """() => {
  const { getItem } = Storage.prototype;
  window.reads = 0;
  Storage.prototype.getItem = function (key) {
    if (key.includes(".outbox.")) window.reads += 1;
    return getItem.call(this, key);
  };
}"""
STORE_AND_UPLOAD = """async (games) => {
  for (const { id, dealt, commands } of games) {
    const store = (name, value) =>
      localStorage.setItem(`freecell-games.guest.${name}.${id}`, JSON.stringify(value));
    store("start", { state: { id }, dealt });
    store("outbox", commands);
  }
  dispatchEvent(new Event("online"));
}"""


@pytest.mark.thorough
def test_each_count_of_cells_is_dealt_hinted_and_uploaded(device, proxy):
    tab = first_visit(device, proxy.url)
    proxy.go_down()
    tab = reopen(tab, "/deal/1?difficulty=one-cell")
    expect(tab.page.locator("#unwinnable")).to_contain_text("cannot be won with 1 free cell")
    expected = []
    for cells, key in enumerate(["no-cells", "one-cell", "two-cells"]):
        number = deal(tab, difficulty=f"{cells} cell", gives_up=bool(expected))
        assert tab.settled().board()["cells"] == [None] * cells
        take_hint(tab)
        (target,) = tab.marked("hint-target")
        tab.click(min(tab.marked("hint-source"), key=lambda card: tab.point(card)[1]), target)
        expect(tab.page.locator("#moves")).not_to_have_text("0")
        expected.append((number, key, False, 1))
    deal(tab, 164, gives_up=True)
    proxy.mend()
    wait_until_uploaded(tab)
    expect_history(tab.api("history"), expected)


def test_uploading_reads_each_waiting_game_only_a_few_times(tab):
    games = [DeviceGame(number).lose() for number in range(1, 31)]
    tab.open("/deal/99").page.evaluate(COUNT_READS)
    tab.page.evaluate(STORE_AND_UPLOAD, [{"id": game.id, **game.body()} for game in games])
    wait_until_uploaded(tab)
    assert tab.api("records")["easy"]["played"] == len(games)
    assert tab.page.evaluate("reads") < 12 * len(games)
