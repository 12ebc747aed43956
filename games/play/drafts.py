"""A game that begins with moves already played, before it is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET

from games.domain.commands import Command, MakeMove
from games.domain.difficulties import WITH_CELLS
from games.domain.events import Dealt, Origin, Policy, Record
from games.domain.script import scripted
from games.rules.board import Board
from games.store.times import now_ms

# Each command with its time in milliseconds from the deal.
Script = Sequence[tuple[int, Command]]


class Draft(NamedTuple):
    records: list[Record]
    layout: Board


def at_once(moves: Sequence[str], *, auto: bool) -> Script:
    return [
        (0, MakeMove(id=f"script-{index}", move=move, auto=auto))
        for index, move in enumerate(moves)
    ]


def draft_of(origin: Origin, number: int | None, layout: Board, script: Script) -> Draft:
    now, lasted = now_ms(), max((at for at, _ in script), default=0)
    difficulty, policy = WITH_CELLS[len(layout.cells)], Policy(scored=False, origin=origin)
    dealt = Dealt(number, difficulty.key, layout, policy, made_at=now if lasted else UNSET)
    start = now - lasted
    return Draft(scripted(dealt, start, ((start + at, each) for at, each in script)), layout)
