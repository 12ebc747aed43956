"""Random sequences of play, tabs, devices and signing in, held against a simple model.

Each request here runs on an event loop of its own with no cached games, as after a restart.
"""

import random
from dataclasses import dataclass, field

import pytest
from django.core.management import call_command

from contests.ladder import stock
from contests.ladder.cut_short import end_one
from contests.models import LadderStanding, Rung
from games.solver.dealing import reserve
from games.store import following
from tests.accounts.visitor import Visitor
from tests.support.games import play_at_once
from tests.support.ladder import winning_moves

STEPS = 70


@dataclass
class Climber:
    """What the model expects of one player. `floor` is the move count that undo may not pass."""

    streak: int = 0
    best: int = 0
    game: str | None = None
    floor: int = 0
    seen: list = field(default_factory=list)

    def end(self, *, won):
        self.streak = self.streak + 1 if won else 0
        self.best, self.game = max(self.best, self.streak), None


class Device(Visitor):
    def __init__(self, account, seeded):
        super().__init__()
        self.account, self.seeded = account, seeded
        self.become_guest()

    def become_guest(self):
        if self.is_signed_in:
            self.submit("sign-out")
        else:
            self.client.cookies.clear()
        self.api("session")
        self.climber = Climber()

    def become_account(self):
        guest, account = self.climber, self.account
        if guest is account:
            return
        assert self.sign_in().status_code == 302
        if (guest.streak, bool(guest.game)) > (account.streak, bool(account.game)):
            account.streak, account.game, account.floor = guest.streak, guest.game, guest.floor
        account.best, self.climber = max(account.best, guest.best), account

    def open_game(self):
        answer, climber = self.api("ladder/4/game"), self.climber
        state = answer.json()
        assert answer.status_code == (200 if climber.game else 201)
        if not climber.game:
            climber.game, climber.floor = state["id"], 0
        assert (state["id"], state["rung"]) == (climber.game, climber.streak + 1)
        assert state["deal"] is None
        climber.seen.append(state)
        return state

    def send(self, state, **command):
        command |= {"id": f"c{self.seeded.getrandbits(40)}", "after": state["head"]}
        return self.api(f"games/{state['id']}/commands", command).json()

    def move(self):
        for _ in range(2):
            state = self.open_game()
            if (moves := winning_moves(state)) and state["moves"] < 8:
                self.send(state, type="move", move=moves[0])
                self.climber.floor = state["moves"]

    def take_back(self):
        """Tries each way of going back, from this tab and from one that is out of date."""
        for _ in range(3):
            fresh = self.open_game()
            state = self.seeded.choice([fresh, *self.climber.seen[-2:]])
            again = {"type": "move", "move": (state["line"] or [["1a"]])[-1][0], "instead": True}
            undo = {"type": "undo", "turns": self.seeded.choice([1, 1, 2])}
            answer = self.send(state, **self.seeded.choice([undo, undo, again, {"type": "redo"}]))
            if answer.get("id") == fresh["id"] and "moves" in answer:
                replaced = answer["moves"] - (answer["can_undo"])
                assert replaced >= self.climber.floor

    def dodge(self):
        game = self.open_game()["id"]
        self.api(f"games/{game}/restart")
        self.api("table")
        self.api("ladder/3/game")

    def win(self):
        state = self.open_game()
        assert play_at_once(state["id"], winning_moves(state)).outcome == "won"
        self.climber.end(won=True)

    def give_up(self):
        state = self.open_game()
        if self.seeded.random() < 0.5:
            self.send(state, type="abandon")
        else:
            self.api("games", {"replaces": state["id"]})
        self.climber.end(won=False)

    def look(self):
        you = self.get("/api/v1/ladder/4").json()["you"]
        expected = self.climber.streak, self.climber.best, self.climber.game
        assert (you["streak"], you["best"], you["game"]) == expected


ACTIONS = {
    Device.win: 5,
    Device.give_up: 1,
    Device.open_game: 2,
    Device.move: 2,
    Device.take_back: 2,
    Device.dodge: 1,
    Device.look: 2,
    Device.become_guest: 2,
    Device.become_account: 3,
    lambda _: following.follow_some(): 1,
    lambda _: end_one(): 1,
}


@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_skips_a_deal_or_takes_back_two_moves(clock, monkeypatch, seed):
    seeded, account = random.Random(seed), Climber()
    deals = iter(seeded.sample(reserve(3), 2 * STEPS))
    monkeypatch.setattr(stock, "draw_now", lambda cells, player_id: next(deals))
    Visitor().sign_up()
    devices = [Device(account, seeded) for _ in range(2)]
    for action in seeded.choices(list(ACTIONS), ACTIONS.values(), k=STEPS):
        action(seeded.choice(devices))
        clock.shift(1)
    for device in devices:
        device.become_account()
        device.look()
    while end_one():
        pass
    still_open = Rung.objects.filter(cells=4, player__is_guest=False, game__summary__outcome="")
    assert [rung.game_id for rung in still_open] == ([account.game] if account.game else [])
    following.catch_up()
    call_command("verify")
    LadderStanding.objects.all().delete()
    call_command("rebuild")
    row = LadderStanding.objects.get(cells=4)
    assert (row.streak, row.best) == (account.streak, account.best)


def test_the_game_of_the_shorter_climb_is_closed_with_its_cause(clock):
    seeded, account = random.Random(0), Climber()
    Visitor().sign_up()
    home, away = (Device(account, seeded) for _ in range(2))
    home.become_account()
    for device in home, home, away:
        device.win()
    game = away.open_game()["id"]
    away.become_account()
    assert end_one()
    assert away.get(f"/api/v1/games/{game}").json()["forced"] == "merged"
    climbs = away.get("/api/v1/ladder/4/climbs").json()["results"]
    assert [(each["wins"], each["status"]) for each in climbs] == [(2, "running"), (1, "cut_short")]
