"""Games played through the API, and the page that replays them."""

from playwright.sync_api import expect

from tests.browser.tab import winning_moves
from tests.support.client import Player, command


class PlayedGame:
    """Keeps every state that the server answered."""

    def __init__(self, server, deal):
        self.player = Player(server)
        self.deal = deal
        self.id = self.player.new_game(deal)
        self.path = f"/games/{self.id}"
        self.states = [self.player.state(self.id)]

    def send(self, kind, **fields):
        answer = self.player.send(self.id, command(kind, self.states[-1]["head"], **fields))
        assert answer.status_code == 200, answer.text
        self.states.append(answer.json())
        return self

    def play(self, moves, auto=False):
        for move in moves.split():
            self.send("move", move=move, auto=auto)
        return self

    def win(self):
        return self.play(" ".join(winning_moves(self.deal)))


def watch(tab, path):
    tab.page.goto(path)
    return replaying(tab)


def replaying(tab):
    expect(tab.page.locator("#replay")).to_have_attribute("data-ready", "true")
    return tab


def expect_place(tab, words):
    expect(tab.page.locator("#place")).to_contain_text(words)


def new_game_after(tab, button):
    """The state of the game that the button starts."""
    tab.button(button).click()
    return tab.connected().agreed_state()
