"""Events into state. Legality is never checked again, so old games survive a change of rules."""

from collections.abc import Iterable
from functools import lru_cache, reduce

from msgspec.structs import replace

from games.domain.clock import Clock
from games.domain.events import (
    Abandoned,
    Dealt,
    Hinted,
    Moved,
    Paused,
    Record,
    Redone,
    Resumed,
    Undone,
    Won,
)
from games.domain.state import State, Turn, TurnWithBoard
from games.rules.moves import Step, apply

_STOP_THE_CLOCK = Paused, Won, Abandoned
# An Undo plays about half this many moves again, from the last board kept.
BOARD_KEPT_EVERY = 16


class BrokenStream(Exception):
    """Stored events that no game could have produced."""


def fold(records: Iterable[Record], state: State | None = None) -> State:
    for record in records:
        if record.seq != (state.version if state else 0) + 1:
            raise BrokenStream(f"the event before number {record.seq} is missing")
        state = evolve(state, record) if state else _begin(record)
    if state is None:
        raise BrokenStream("it has no events")
    return state


def _begin(record: Record) -> State:
    if not isinstance(record.event, Dealt):
        raise BrokenStream("it does not begin with a deal")
    is_attempt = bool(record.event.policy.contest_id)
    clock = Clock(0, record.at, running=True, is_capped=not is_attempt)
    started_at = record.event.made_at or record.at
    return State(record.event, started_at, clock, record.event.layout, is_withheld=is_attempt)


def clock_after(clock: Clock, record: Record) -> Clock:
    running = not isinstance(record.event, _STOP_THE_CLOCK)
    return clock.at_event(record.at, running=running, unseen_ms=record.event.unseen_ms or 0)


@lru_cache(4096)
def _as_steps(event: Moved) -> tuple[Step]:
    """Shared between games, since there are only so many different moves."""
    return (Step(event.move, event.cards),)


def evolve(state: State, record: Record) -> State:
    event, done, undone = record.event, state.done, state.undone
    state = replace(state, version=record.seq, clock=clock_after(state.clock, record))
    match event:
        case _ if state.outcome:
            pass
        case Moved(auto=False):
            steps = _as_steps(event)
            if (state.moves + 1) % BOARD_KEPT_EVERY:
                turn = Turn(steps, record.at, None, done)
            else:
                turn = TurnWithBoard(steps, record.at, state.board, done)
            return replace(
                state,
                head=record.command_id,
                board=apply(state.board, *steps),
                done=turn,
                undone=None,
                moves=state.moves + 1,
            )
        case Moved() if done:
            steps = _as_steps(event)
            return replace(
                state,
                board=apply(state.board, *steps),
                done=replace(done, steps=done.steps + steps),
                moves=state.moves + 1,
            )
        case Undone(replaced) if done:
            return replace(
                state,
                head=record.command_id or state.head,
                board=done.before or state.board_after(done.below),
                done=done.below,
                undone=done.on(undone),
                moves=state.moves - len(done.steps),
                undos=state.undos + (not replaced),
            )
        case Redone() if undone:
            return replace(
                state,
                head=record.command_id,
                board=reduce(apply, undone.steps, state.board),
                done=undone.on(done),
                undone=undone.below,
                moves=state.moves + len(undone.steps),
            )
        case Paused(lasting):
            return replace(state, last_pause_was_lasting=lasting)
        case Resumed():
            return state
        case Hinted():
            return replace(state, hinted=state.hinted | {state.board.in_standard_order()})
        case Won(uploaded_at):
            return replace(state, outcome="won", win_uploaded_at=uploaded_at or None)
        case Abandoned(forced):
            head = record.command_id or state.head
            return replace(state, head=head, outcome="abandoned", forced=forced)
    raise BrokenStream(f"event {record.seq} cannot follow the ones before it")
