"""The main ways through the site, in Firefox and in WebKit."""

import uuid

from selenium.webdriver import Keys

from games.rules.deals import deal
from tests.accounts.visitor import PASSWORD
from tests.browser.accounts import MENU
from tests.browser.replays import PlayedGame
from tests.browser.tab import winning_line, winning_moves


def enter(window, way, name):
    window.choose(MENU)
    window.choose(way)
    window.fill("Name", name)
    window.fill("Password", PASSWORD + Keys.ENTER)
    window.connected()


def test_a_game_is_won_by_clicks_a_drag_and_keys(window):
    (clicked, card, pile), (dragged, other_card, other_pile), *rest = winning_line(617)
    window.open("/deal/617").click(card, pile)
    window.expect_at(card, clicked[1])
    window.drag(window.point(other_card), window.point(other_pile))
    window.expect_at(other_card, dragged[1])
    window.type("z", holding=Keys.CONTROL)
    window.expect_at(other_card, dragged[0])

    window.type(dragged, *(move for move, _, _ in rest), Keys.ENTER)
    window.expect_text("#won", "You won!")
    state = window.agreed_state()
    assert (state["status"], state["undos"]) == ("won", 1)


def test_a_replay_steps_jumps_and_plays(window, server):
    game = PlayedGame(server, 1).play("1a 2b 3c")
    game.send("abandon")
    boards = [state["board"] for state in game.states]
    window.watch(game)
    window.choose("To the end")
    window.expect_board(boards[3])
    window.type(Keys.LEFT)
    window.expect_board(boards[2])
    slider = window.box("#scrubber")
    height = slider["y"] + slider["height"] / 2
    window.drag((slider["x"] + slider["width"] * 2 / 3, height), (slider["x"], height))
    window.expect_board(boards[0])
    window.type(" ")
    window.expect_board(boards[3])


def test_a_challenge_is_made_won_and_ranked(window):
    window.visit("/contests/").fill("Deal number", "617")
    window.choose("Make the challenge")
    window.fill("Your name", "Visitor")
    window.choose("Start the clock and deal")
    window.connected().expect_columns(deal(617).columns)
    window.type(*winning_moves(617), Keys.ENTER)
    window.expect_text("#ending", "All cards home!")
    window.choose("Standings")
    window.expect_text(".listing .you", "Visitor")


def test_a_game_follows_its_player_through_signing_up_out_and_in(window):
    name = f"player-{uuid.uuid4().hex[:8]}"
    window.open("/deal/1").type("1a")
    game = window.agreed_state()["id"]
    enter(window, "Sign up", name)
    assert window.agreed_state()["id"] == game

    window.visit("/account/").choose("Sign out")
    window.expect_text("h1", "Sign in")
    assert window.open("/").agreed_state()["id"] != game

    enter(window, "Sign in", name)
    window.open(f"/games/{game}").type("2b")
    assert window.agreed_state()["line"] == [["1a"], ["2b"]]
