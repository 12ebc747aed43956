"""Plays whichever shipped puzzle a tab was dealt."""

from collections import deque
from functools import cache

from playwright.sync_api import expect

from games.rules.moves import apply, legal_steps
from tests.browser.contests.steps import play
from training.puzzles.shipped import read_puzzles


@cache
def shipped():
    return {puzzle.id: puzzle for puzzle in read_puzzles()}


def puzzle_in(tab):
    return shipped()[tab.state()["puzzle"]["id"]]


def way_to(result, puzzle):
    """The fewest moves that end the puzzle in that way."""
    waiting, seen = deque([(puzzle.board, [])]), {puzzle.board}
    while True:
        board, line = waiting.popleft()
        for step in legal_steps(board):
            after = apply(board, step)
            found = puzzle.judgements.result_at(after)
            if found == result:
                return [*line, step]
            if not found and after not in seen:
                seen.add(after)
                waiting.append((after, [*line, step]))


def type_move(tab, step):
    play(tab, [step.text])


def finish(tab, result):
    *first, last = way_to(result, puzzle_in(tab))
    for step in first:
        type_move(tab, step)
        tab.agreed_state()
        expect_verdict(tab, "Good. Keep going")
    type_move(tab, last)
    expect_verdict(tab, "Solved!" if result == "solved" else "That move loses")


def start(tab, path="/puzzles", button="Start a puzzle"):
    tab.page.goto(path)
    tab.button(button).click()
    tab.page.wait_for_url("**/games/*")
    return tab.connected()


def press_for_another(tab, key):
    before = tab.page.url
    tab.press(key)
    tab.page.wait_for_url(lambda url: url != before)
    expect_verdict(tab, "Keep the win alive")
    return tab.connected()


def expect_verdict(tab, words):
    expect(tab.page.locator("#puzzle-verdict")).to_have_text(words)
