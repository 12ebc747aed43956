"""A game's state as clients see it."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import asdict

from games.domain.events import Forced, Origin, UndoRule, Unrated
from games.domain.judging import PuzzleResult
from games.domain.score import SCORING
from games.domain.state import State, Status, Turn, from_top
from games.rules.moves import Step
from games.store.times import now_ms


class BoardJson(Struct, gc=False):
    columns: tuple[tuple[str, ...], ...]
    cells: tuple[str | None, ...]
    foundations: dict[str, int]


class PuzzleJson(Struct, gc=False):
    id: str
    rating: int
    rated: bool
    result: PuzzleResult | None


class GameState(Struct, tag="state", gc=False):
    """A game at one moment. Of two states of one game, the higher version is the newer.

    `forced` says why an attempt was abandoned, if its player did not give up.
    """

    id: str
    version: int
    head: str | None
    status: Status
    forced: Forced | None
    deal: int | None
    difficulty: str
    moves: int
    undos: int
    hints: int
    elapsed_ms: int
    score: int | None
    can_undo: bool
    can_redo: bool
    board: BoardJson
    puzzle: PuzzleJson | None


class FullGameState(GameState, tag="state"):
    """A state with what a client needs to predict undo and redo.

    `line` and `redo` hold turns: a move by hand, then its automatic followers. `undo` says which
    of them may be taken back. `rung` is a ladder game's place in its streak, from 1.
    `daily` is the day of a past daily that is played from the calendar, such as `2027-01-05`.
    """

    layout: BoardJson
    line: list[list[str]]
    redo: list[list[str]]
    scoring: dict[str, int] | None
    origin: Origin
    contest: str | None
    undo: UndoRule
    rung: int | None
    daily: str | None
    unrated: Unrated | None
    by_number: bool
    offline: bool
    yours: bool
    lasting_pause: bool


def game_state(game_id: str, state: State) -> GameState:
    elapsed_ms = state.clock.elapsed_ms(now_ms())
    return GameState(
        id=game_id,
        version=state.version,
        head=state.head,
        status=state.status,
        forced=state.forced,
        deal=state.shown_deal,
        difficulty=state.dealt.difficulty,
        moves=state.moves,
        undos=state.undos,
        hints=state.hints,
        elapsed_ms=elapsed_ms,
        score=state.score(elapsed_ms),
        can_undo=bool(state.done and state.may_take_back and not state.outcome),
        can_redo=bool(state.undone and not state.outcome),
        board=BoardJson(**state.board.as_json()),
        puzzle=_puzzle_json(state),
    )


def _puzzle_json(state: State) -> PuzzleJson | None:
    if not (terms := state.dealt.policy.puzzle):
        return None
    return PuzzleJson(terms.id, round(terms.rating.value), state.is_rated_try, state.puzzle_result)


def full_game_state(game_id: str, state: State, *, yours: bool) -> FullGameState:
    return FullGameState(
        **asdict(game_state(game_id, state)),
        layout=BoardJson(**state.dealt.layout.as_json()),
        line=_spelled(state.line),
        redo=_spelled(from_top(state.undone)),
        scoring=SCORING if state.dealt.policy.scored else None,
        origin=state.dealt.policy.origin,
        contest=state.dealt.policy.contest_id,
        undo=state.dealt.policy.undo,
        rung=terms.rung if (terms := state.dealt.policy.contest) else None,
        daily=state.dealt.daily or None,
        unrated=state.dealt.unrated,
        by_number=bool(state.dealt.by_number),
        offline=state.dealt.is_offline,
        yours=yours,
        lasting_pause=state.status == "paused" and state.last_pause_was_lasting,
    )


def _spelled(turns: Iterable[Turn]) -> list[list[str]]:
    return [_texts(turn.steps) for turn in turns]


@lru_cache(1024)
def _texts(steps: tuple[Step, ...]) -> list[str]:
    """Equal turns share one list. Thousands of new ones would set off the garbage collector."""
    return [step.text for step in steps]
