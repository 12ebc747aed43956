"""Games as a device keeps them while it has no network."""

from django.utils.crypto import get_random_string

from games.domain.commands import MakeMove
from games.domain.decide import decide, opening
from games.domain.difficulties import DIFFICULTIES
from games.domain.events import Record
from games.domain.evolve import fold
from games.store.times import now_ms
from tests.support import fc_solve

HOUR = 3_600_000


class DeviceGame:
    """A game begun offline, or with `state` one begun online. Each command takes a second."""

    def __init__(self, deal=1, difficulty="easy", *, hours_ago=1, state=None):
        self.at = now_ms() - hours_ago * HOUR
        self.id = state["id"] if state else get_random_string(12)
        self.head = state and state["head"]
        self.deal, self.difficulty = deal, difficulty
        self.dealt = None if state else {"deal": deal, "difficulty": difficulty, "at": self.at}
        self.commands = []

    def add(self, kind, **fields):
        self.at += 1000
        command = {"type": kind, "id": get_random_string(8), "at": self.at, **fields}
        if kind not in ("pause", "resume", "hint"):
            command["after"], self.head = self.head, command["id"]
        self.commands.append(command)
        return self

    def play(self, moves):
        for move in moves.split():
            self.add("move", move=move)
        return self

    def win(self):
        difficulty = DIFFICULTIES[self.difficulty]
        state = fold([Record(1, 0, opening(self.deal, difficulty))])
        for move in fc_solve.solution(self.deal, difficulty.cells):
            if not state.outcome:
                state = fold(decide(state, MakeMove(id="m", after=state.head, move=move), 0), state)
                self.play(move)
        return self

    def lose(self):
        return self.play("1a").add("abandon")

    def body(self, **fields):
        return {"account": None, "dealt": self.dealt, "commands": self.commands, **fields}

    def upload(self, player, **fields):
        return player.post(f"games/{self.id}/upload", self.body(**fields))
