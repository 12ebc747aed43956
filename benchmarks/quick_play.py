"""Follows short wins in Chromium by touch, with Quick play, and counts the inputs.

The player taps the card that should move. If it lands elsewhere they tap it again, as long as that
could help. A drag would often be quicker, but they never know beforehand that they need one.
The script taps far sooner than a person could see a card arrive. The page ignores such a tap, so
the script makes it again after a pause, and counts it once.
"""

import random
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.report import Report
from games.rules.board import CELL_INDEX, HOME
from games.rules.deals import deal
from games.rules.moves import apply, resolve
from games.rules.notation import parse_move
from games.solver.outcomes import budget_for
from games.solver.search import Solver
from tests.browser.tab import Tab
from tests.support.programs import require
from tests.support.server import Server

MOST_INPUTS, LEAST_FIRST_TAPS = 50, 90
# The rule of thumb was made on deals 1 to 1,000.
UNSEEN, SEED = range(1001, 1_000_001), 15
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
CELL, COLUMN = "a cell", "an empty column"
MOST_PLACES = 7


@dataclass
class Count:
    moves: int = 0
    first_taps: int = 0
    inputs: int = 0
    held_back: int = 0


def wanted_moves(solver: Solver, number: int) -> Iterator[tuple[str, str]]:
    """Each card of a short win, and where it goes: home, a cell, an empty column or a card."""
    board = deal(number)
    for text in solver.solve(board, budget_for(None, shortest=True)).moves:
        step = resolve(board, parse_move(text))
        card = board.pile(step.source)[-step.count]
        if step.target == HOME or step.target in CELL_INDEX:
            yield card, HOME if step.target == HOME else CELL
        else:
            yield card, (board.pile(step.target) or (COLUMN,))[-1]
        board = apply(board, step)


def place_of(card: str, board: dict[str, Any]) -> str:
    for column in board["columns"]:
        if card in column:
            return str([COLUMN, *column][column.index(card)])
    return CELL if card in board["cells"] else HOME


def follow(tab: Tab, moves: list[tuple[str, str]], count: Count) -> None:
    for card, wanted in moves:
        if place_of(card, tab.board()) == HOME:
            continue  # auto-play or auto-finish has taken it
        taps = 0
        while place_of(card, tab.board()) not in (wanted, HOME) or (
            taps and wanted != HOME and was_sent_home(tab, card)
        ):
            taps += 1
            assert taps <= MOST_PLACES, f"{card} never reached {wanted}"
            before = tab.board()
            tab.tap(card)
            if tab.board() == before:  # too soon after other cards lay there, so it is held back
                count.held_back += 1
                tab.tap_when_seen(card)
        count.moves += bool(taps)
        count.first_taps += taps == 1
        count.inputs += taps
    tab.expect_status("won")


def was_sent_home(tab: Tab, card: str) -> bool:
    """Whether the tap itself took it home, and not auto-play."""
    state = tab.agreed_state()
    is_home = place_of(card, state["board"]) == HOME
    return is_home and state["status"] != "won" and state["line"][-1][0].endswith(HOME)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    numbers = random.Random(SEED).sample(UNSEEN, parser.parse_args().deals)
    report, solver, count = Report("Quick play"), Solver(), Count()
    with TemporaryDirectory() as data_dir, Server(data_dir) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=require("chromium"))
        tab = Tab(browser.new_page(base_url=server.url, reduced_motion="reduce", **PHONE))
        tab.open("/").set_switch("Quick play", True)
        for number in numbers:
            follow(tab.open(f"/deal/{number}"), list(wanted_moves(solver, number)), count)
    report.figure("Moves by hand, a deal", count.moves / len(numbers))
    report.figure("Taps made again after a pause, a deal", count.held_back / len(numbers))
    report.at_most("Inputs, a deal", count.inputs / len(numbers), MOST_INPUTS)
    share = 100 * count.first_taps / count.moves
    report.at_least("One tap made the wanted move", share, LEAST_FIRST_TAPS, "%")
    report.finish()


if __name__ == "__main__":
    main()
