"""Solving and missing puzzles in a browser."""

import json
import re

from playwright.sync_api import expect

from games.rules.moves import apply, legal_steps, play
from tests.browser.accounts import enter
from tests.browser.puzzles.steps import (
    expect_verdict,
    finish,
    press_for_another,
    puzzle_in,
    shipped,
    start,
    type_move,
    way_to,
)
from training.puzzles.puzzle import THEMES

PHONE = 360, 640
KEPT_STATES = "Object.keys(localStorage).filter((key) => /state\\.|recent-games/.test(key))"


def expect_board(tab, board):
    tab.eventually(tab.board, json.loads(json.dumps(board.as_json())))


def expect_skill_as_on_server(tab, sign):
    expect(tab.page.locator("#puzzle-change")).to_contain_text(sign)
    change = tab.api("puzzles/history")["results"][0]["change"]
    expect(tab.page.locator("#puzzle-change")).to_have_text(f"Skill {sign}{abs(change)}")
    expect(tab.page.locator("#skill")).to_have_text(str(tab.api("puzzles/skill")["skill"]))


def test_a_guest_solves_one_misses_one_and_tries_it_again(tab):
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    theme = THEMES[puzzle_in(start(tab)).theme].title
    assert theme not in tab.page.content()
    assert tab.page.evaluate(KEPT_STATES) == []
    assert not [url for url in asked if "debrief" in url or "solver" in url]
    finish(tab, "solved")
    expect_skill_as_on_server(tab, "+")
    expect(tab.page.locator("#puzzle-facts")).to_contain_text(theme)
    expect(tab.page.get_by_text("to keep your skill")).to_be_visible()

    tab.page.evaluate("window.isSamePage = true")
    puzzle = puzzle_in(press_for_another(tab, "n"))
    finish(tab, "failed")
    expect_skill_as_on_server(tab, "−")
    why = tab.api(f"{tab.path[1:]}/debrief")["why_lost"]
    expect(tab.page.locator("#puzzle-text")).to_have_text(why["explanation"])
    *before, mistake = tab.state()["line"]
    line = [*(move for turn in before for move in turn), mistake[0], *why["line"]]
    tab.press(*["ArrowRight"] * len(why["line"]))
    expect_board(tab, play(puzzle.board, line))
    assert tab.marked("hint-goal") == set(why["stuck"])
    tab.expect_accessible()
    assert not [url for url in asked if "answer" in url]

    skill = tab.api("puzzles/skill")
    assert puzzle_in(press_for_another(tab, "y")) == puzzle
    expect(tab.page.locator("#puzzle-set")).to_have_text("Unrated")
    assert not tab.marked("hint-goal")
    finish(tab, "solved")
    expect(tab.page.locator("#puzzle-facts")).to_contain_text("Rated")
    expect(tab.page.locator("#puzzle-change")).to_be_empty()
    assert tab.api("puzzles/skill") == skill
    assert tab.page.evaluate("window.isSamePage")

    for path in "/puzzles", "/puzzles/leaderboard", "/profile":
        tab.page.goto(path)
        expect(tab.page.locator("main")).to_contain_text(str(skill["skill"]))
        tab.expect_accessible("main")


def test_giving_up_asks_first_and_leads_to_the_answer_and_on_in_the_theme(device):
    key = next(iter(shipped().values())).theme
    tab = start(device(size=PHONE, color_scheme="dark"), f"/puzzles?theme={key}")
    puzzle = puzzle_in(tab)
    expect(tab.page.locator("#puzzle-set")).to_have_text(THEMES[key].title)
    tab.press("g")
    expect(tab.page.get_by_role("alertdialog")).to_contain_text("counts as a miss")
    tab.give_up()
    expect_skill_as_on_server(tab, "−")

    tab.page.reload()
    expect_verdict(tab, "You gave up")
    tab.button("Answer").click()
    first = tab.api(f"{tab.path[1:]}/debrief?answer=true")["answer"][0]
    expect(tab.page.locator("#puzzle-text")).to_contain_text(first["explanation"])
    expect_board(tab, play(puzzle.board, [first["move"]]))
    for name in "Try again", "Next puzzle", "Back a move":
        expect(tab.button(name)).to_be_in_viewport(ratio=1)
    tab.expect_accessible()
    assert puzzle_in(press_for_another(tab, "n")).theme == key
    assert tab.page.url.endswith(f"?theme={key}")

    # The open puzzle is listed at the table. It comes before another theme's, but not by its name.
    game, other = tab.path, next(each for each in THEMES if each != key)
    tab.open("/").page.locator(".deal-chooser").click()
    expect(tab.page.locator("#waiting-games")).to_contain_text("Puzzle")
    assert start(tab, f"/puzzles?theme={other}", "Continue your puzzle").path == game
    expect(tab.page.locator("#puzzle-set")).to_be_empty()


def test_offline_one_move_waits_for_its_judgement_and_no_other_follows(device):
    tab = start(device(faulty_network=True))
    puzzle = puzzle_in(tab)
    first = way_to("solved", puzzle)[0]
    tab.page.context.set_offline(True)
    expect_verdict(tab, "Puzzles need the server")
    type_move(tab, first)
    type_move(tab, next(iter(legal_steps(apply(puzzle.board, first)))))
    expect(tab.message).to_have_text("Wait for your last move to be judged.")
    expect(tab.page.locator("#table")).to_have_attribute("data-unsaved", "1")
    expect_verdict(tab, "Puzzles need the server")
    tab.page.context.set_offline(False)
    expect(tab.page.locator("#puzzle-verdict")).to_have_text(re.compile("Solved!|Keep going"))
    assert len(tab.state()["line"]) == 1


def test_an_open_puzzle_that_signing_in_makes_unrated_says_so(device):
    account = device().open("/")
    finish(start(enter(account, "Sign up", "puzzler_with_skill")), "failed")
    guest = start(device())
    game = guest.path
    enter(guest.open("/"), "Sign in", "puzzler_with_skill").open(game)
    expect(guest.page.locator("#puzzle-set")).to_have_text("Unrated")
    guest.button("Give up").click()
    expect(guest.page.get_by_role("alertdialog")).to_contain_text("your skill stays as it is")
