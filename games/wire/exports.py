"""A game's events as a file, and back."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Any

import msgspec
from more_itertools import padded, peekable
from msgspec import Meta, Struct

from games.domain.clock import Clock
from games.domain.commands import Abandon, Command, MakeMove, Pause, Redo, Resume, Undo
from games.domain.events import Record
from games.formats.boards import deck_fault
from games.formats.solutions import MOST_MOVES
from games.rules.board import CELLS, COLUMNS, Board
from games.rules.cards import DECK, KING, SUITS
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput
from games.wire.events import event_json

LONGEST_GAME = timedelta(days=3650)
FROM_SOLVE = "That is a result in JSON. Give what `freecell solve` prints without --json."
_PLAIN_COMMANDS = {
    "undone": Undo,
    "redone": Redo,
    "paused": Pause,
    "resumed": Resume,
    "abandoned": Abandon,
}
_STOP_THE_CLOCK = "paused", "won", "abandoned"


def exported(game_id: str, records: list[Record]) -> dict[str, Any]:
    return {"id": game_id, "events": list(map(event_json, records))}


_Card = Annotated[str, Meta(min_length=1)]
_Column = Annotated[tuple[_Card, ...], Meta(max_length=len(DECK))]


class _Layout(Struct):
    columns: Annotated[tuple[_Column, ...], Meta(max_length=len(COLUMNS))]
    cells: Annotated[tuple[_Card | None, ...], Meta(max_length=len(CELLS))]
    foundations: dict[str, Annotated[int, Meta(ge=0, le=KING)]]


class _Policy(Struct):
    origin: str = "solo"


class _Event(Struct):
    type: str
    at: Annotated[datetime, Meta(tz=True)]
    deal: int | None = None
    layout: _Layout | None = None
    policy: _Policy | None = None
    unseen_ms: Annotated[int, Meta(ge=0, le=2**53)] = 0
    move: Annotated[str, Meta(max_length=20)] = ""
    auto: bool = False
    replaced: bool = False


class _Export(Struct):
    events: Annotated[list[_Event], Meta(min_length=1, max_length=2 * MOST_MOVES)]


def is_export(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith("{")


def read_export(text: str) -> tuple[int | None, Board, list[tuple[int, Command]]]:
    """The deal, the layout and the commands. Nothing in the file is trusted: it is played again."""
    try:
        first, *rest = msgspec.json.decode(text.lstrip("\ufeff"), type=_Export).events
    except (msgspec.DecodeError, RecursionError) as error:
        is_a_verdict = '"verdict"' in text and '"events"' not in text
        cause = FROM_SOLVE if is_a_verdict else f"That is not one exported game: {error}."
        raise BadInput("bad_import", cause) from error
    if not (layout := first.layout):
        raise BadInput("bad_import", "The first event must be the deal, with its layout.")
    heights = tuple(layout.foundations.get(suit, 0) for suit in SUITS)
    board = Board(tuple(padded(layout.columns, (), len(COLUMNS))), layout.cells, heights)
    if fault := deck_fault(board.all_cards()):
        raise BadInput("bad_board", fault)
    number = None if first.deal is None else parse_deal_number(first.deal)
    return number, board, list(_commands(first, rest))


def _commands(dealt: _Event, events: list[_Event]) -> Iterator[tuple[int, Command]]:
    """Each command carries the game's clock, which the times of the events alone do not give."""
    is_attempt = dealt.policy and dealt.policy.origin == "contest"
    clock = Clock(0, 0, running=True, is_capped=not is_attempt)
    rest, instead = peekable(events), False
    for index, event in enumerate(rest):
        at = min(max(event.at - dealt.at, timedelta()), LONGEST_GAME) // timedelta(milliseconds=1)
        is_running = event.type not in _STOP_THE_CLOCK
        clock = clock.at_event(at, running=is_running, unseen_ms=event.unseen_ms)
        shared: dict[str, Any] = {"id": f"script-{index}", "elapsed_ms": clock.banked_ms}
        if event.type == "undone" and event.replaced:
            instead = True
        elif event.type in _PLAIN_COMMANDS:
            yield at, _PLAIN_COMMANDS[event.type](**shared)
        elif event.type == "moved" and not event.auto:
            auto = bool(rest and rest.peek().auto)
            yield at, MakeMove(move=event.move, auto=auto, instead=instead, **shared)
            instead = False
