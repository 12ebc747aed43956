"""A game played against the pure domain, with a clock that the test moves."""

from msgspec.structs import replace

from games.domain.commands import MakeMove
from games.domain.decide import decide, opening
from games.domain.difficulties import EASY
from games.domain.events import Record
from games.domain.evolve import fold


class Table:
    def __init__(self, deal=1, difficulty=EASY, layout=None):
        dealt = opening(deal, difficulty)
        self.now = 0
        self.records = [Record(1, 0, replace(dealt, layout=layout or dealt.layout))]
        self.state = fold(self.records)

    def send(self, kind, **fields):
        if "after" in kind.__struct_fields__:
            fields.setdefault("after", self.state.head)
        records = decide(self.state, kind(id=f"c{len(self.records)}", **fields), self.now)
        self.records += records
        self.state = fold(records, self.state)
        return [record.event for record in records]

    def play(self, moves, auto=False):
        for move in moves.split():
            self.send(MakeMove, move=move, auto=auto)

    def wait(self, seconds):
        self.now += int(seconds * 1000)

    @property
    def seconds(self):
        return self.state.clock.elapsed_ms(self.now) / 1000
