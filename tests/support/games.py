"""Games in the test database, played through the services."""

import itertools

from accounts.guests import create_guest
from games.domain.commands import Abandon, MakeMove
from games.domain.decide import decide
from games.domain.difficulties import EASY
from games.domain.evolve import fold
from games.play import starting
from games.play.from_threads import command_game
from games.store.append import Change, append
from games.store.read import read_records
from games.store.times import now_ms
from tests.support import fc_solve

_ids = itertools.count()


def play_at_once(game_id, moves):
    """In one commit, for tests that need a won game and do not care how it was played."""
    state, records = fold(read_records(game_id)), []
    for move in moves:
        if not state.outcome:
            news = decide(
                state, MakeMove(id=f"t{next(_ids)}", after=state.head, move=move), now_ms()
            )
            state, records = fold(news, state), records + news
    append([Change(game_id, records, state)])
    return state


class StoredGame:
    def __init__(self, deal=1, difficulty=EASY, player=None):
        self.player = player or create_guest()
        self.id, self.state, _ = starting.new_game(self.player.pk, difficulty, deal)

    def command(self, kind, **fields):
        if "after" in kind.__struct_fields__:
            fields.setdefault("after", self.state.head)
        return kind(id=f"t{next(_ids)}", **fields)

    def send(self, kind, **fields):
        self.last_command = self.command(kind, **fields)
        self.state = command_game(self.id, self.player.pk, self.last_command)
        return self

    def play(self, moves):
        for move in moves.split():
            if not self.state.outcome:
                self.send(MakeMove, move=move)
        return self

    def win(self):
        dealt = self.state.dealt
        return self.play(" ".join(fc_solve.solution(dealt.deal, len(dealt.layout.cells))))

    def abandon(self):
        return self.send(Abandon)
