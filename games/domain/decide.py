"""Commands into events: the one place where a game says yes or no."""

from more_itertools import nth
from msgspec.structs import replace

from games.domain.commands import (
    MOST_TURNS,
    Abandon,
    AskHint,
    Chained,
    Command,
    Expire,
    MakeMove,
    Pause,
    Redo,
    Resume,
    Undo,
)
from games.domain.difficulties import WITH_CELLS, Difficulty
from games.domain.events import (
    Abandoned,
    Dealt,
    Event,
    Hinted,
    Moved,
    Paused,
    Policy,
    Record,
    Redone,
    Resumed,
    Terms,
    Undone,
    Unrated,
    Won,
)
from games.domain.judging import PuzzleTerms
from games.domain.state import State, from_top
from games.rules.automatic import auto_finish, auto_play
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import Refusal
from games.rules.moves import Step, apply, is_blocked, resolve
from games.rules.notation import parse_move

_NO_ASSISTANCE = {
    "never": "Contests and puzzles have no undo, redo, pause or hints.",
    "last": "The ladder has no hints. It needs no pause, since time does not count.",
    "any": "A contest has no pause or hints.",
}


def opening(number: int, difficulty: Difficulty, unrated: Unrated | None = None) -> Dealt:
    layout = deal(number, difficulty.cells)
    return Dealt(number, difficulty.key, layout, Policy(difficulty.scored), unrated)


def contest_opening(terms: Terms, difficulty: Difficulty, *, holds_fast_wins: bool) -> Dealt:
    policy = Policy(
        scored=False,
        assisted=False,
        origin="contest",
        holds_fast_wins=holds_fast_wins,
        contest=terms,
    )
    return Dealt(None, difficulty.key, deal(terms.sealed_deal, difficulty.cells), policy)


def ladder_opening(
    number: int, difficulty: Difficulty, rung: int, *, holds_fast_wins: bool
) -> Dealt:
    terms = Terms("ladder", number, deadline=None, undo="last", rung=rung)
    dealt = contest_opening(terms, difficulty, holds_fast_wins=holds_fast_wins)
    return replace(dealt, policy=replace(dealt.policy, origin="ladder"))


def puzzle_opening(position: Board, terms: PuzzleTerms) -> Dealt:
    policy = Policy(scored=False, assisted=False, origin="puzzle", puzzle=terms)
    return Dealt(None, WITH_CELLS[len(position.cells)].key, position, policy)


def decide(state: State, command: Command | AskHint | Expire, now: int) -> list[Record]:
    """The events that follow from `command`: none if it changes nothing. Raises `Refusal`."""
    events = _events(state, command, now)
    if not events:
        return []
    wakes_clock = not state.clock.running and not isinstance(events[0], Resumed | Abandoned)
    if wakes_clock:
        events.insert(0, Resumed())
    if unseen_ms := _unseen_ms(state, command.elapsed_ms, now):
        events[0] = replace(events[0], unseen_ms=unseen_ms)
    asked_for = int(wakes_clock) + _replaces_a_move(command)
    # Servers' clocks differ and get set back; time within a stream never does.
    at = max(now, state.clock.last_event_at)
    return [
        Record(state.version + 1 + index, at, event, command.id if index == asked_for else None)
        for index, event in enumerate(events)
    ]


def _unseen_ms(state: State, device_ms: int, now: int) -> int:
    """How far the device's clock is ahead. A game's time cannot be made longer than its age."""
    if not device_ms or state.dealt.policy.contest:
        return 0
    return max(0, min(device_ms, now - state.started_at) - state.clock.elapsed_ms(now))


def _events(state: State, command: Command | AskHint | Expire, now: int) -> list[Event]:
    if state.outcome:
        raise Refusal("game_over", f"This game is over: it was {state.outcome}.")
    policy = state.dealt.policy
    takes_back = isinstance(command, Undo) or _replaces_a_move(command)
    if (not policy.assisted and isinstance(command, Pause | AskHint)) or (
        policy.undo == "never" and (takes_back or isinstance(command, Redo))
    ):
        raise Refusal("no_assistance", _NO_ASSISTANCE[policy.undo])
    if isinstance(command, Expire):
        return [Abandoned(command.why)]
    if policy.contest and policy.contest.deadline and now >= policy.contest.deadline:
        return [Abandoned("out_of_time")]
    if isinstance(command, Chained) and command.after != state.head:
        raise Refusal("stale", "The game has moved on since you last saw it.")
    takes_more = policy.undo == "last" and isinstance(command, Undo) and command.turns > 1
    if takes_more or (takes_back and not state.may_take_back):
        raise Refusal("no_assistance", "On the ladder, only your last move can be taken back.")
    match command:
        case MakeMove(instead=True):
            return _move_instead(state, command)
        case MakeMove():
            return _move(state.board, policy, command)
        case Undo():
            if not nth(from_top(state.done), min(command.turns - 1, state.moves)):
                cause = "There are not that many moves" if state.done else "There is no move"
                raise Refusal("nothing_to_undo", f"{cause} to undo.")
            if command.turns > MOST_TURNS:
                raise Refusal("too_many_turns", f"Take back at most {MOST_TURNS} moves at a time.")
            return [Undone()] * command.turns
        case Redo():
            if not state.undone:
                raise Refusal("nothing_to_redo", "There is no move to redo.")
            return [Redone()]
        case Pause():
            has_run = state.clock.running or _unseen_ms(state, command.elapsed_ms, now)
            return [Paused(command.lasting)] if has_run else []
        case Resume():
            return _resume(state)
        case Abandon():
            return [Abandoned()]
        case AskHint():
            is_paid_for = state.board.in_standard_order() in state.hinted
            return _resume(state) if is_paid_for else [Hinted()]


def _replaces_a_move(command: object) -> bool:
    return isinstance(command, MakeMove) and command.instead


def _resume(state: State) -> list[Event]:
    return [] if state.clock.running else [Resumed()]


def _move_instead(state: State, command: MakeMove) -> list[Event]:
    if not (last := state.done):
        raise Refusal("nothing_to_undo", "There is no move to replace.")
    board = last.before or state.board_after(last.below)
    step, first = resolve(board, parse_move(command.move)), last.steps[0]
    if step.source != first.source:
        raise Refusal("other_card", "A move can be replaced only by one from the same pile.")
    return [Undone(replaced=True), *_move(board, state.dealt.policy, command)]


def _move(board: Board, policy: Policy, command: MakeMove) -> list[Event]:
    step = resolve(board, parse_move(command.move))
    board = apply(board, step)
    finish: list[Step] = auto_finish(board) if policy.auto_finish else []
    followers = finish or (auto_play(board) if command.auto else [])
    events: list[Event] = [Moved(step.text, step.count)]
    for follower in followers:
        events.append(Moved(follower.text, follower.count, auto=True))
        board = apply(board, follower)
    result = policy.puzzle.judgements.result_at(board) if policy.puzzle else None
    if board.is_won or result == "solved":
        events.append(Won())
    elif result == "failed":
        events.append(Abandoned("mistake"))
    elif policy.undo != "any" and is_blocked(board):
        events.append(Abandoned("blocked"))
    return events
