"""A game as its events leave it."""

from collections.abc import Iterator
from functools import reduce
from typing import Literal, TypeAlias

from msgspec import Struct

from games.domain.clock import Clock
from games.domain.events import Dealt, Forced
from games.domain.judging import PuzzleResult
from games.domain.score import score
from games.rules.board import Board
from games.rules.moves import Step, apply, is_blocked

# Dozens of times a long game. Its full state is still made in about ten milliseconds.
MOST_EVENTS = 25_000

Outcome: TypeAlias = Literal["won", "abandoned"]
Status: TypeAlias = Literal["playing", "paused", "blocked"] | Outcome


class Turn(Struct, frozen=True, eq=False, gc=False):
    """A move by hand with its automatic followers: what one Undo takes back.

    Turns link into stacks, so that an event costs the same however long the game is. A stack has
    no cycles, so the garbage collector need not walk it.
    """

    steps: tuple[Step, ...]
    at: int
    # Kept on some turns only: a board is most of a turn's memory, and quick to work out again.
    before: Board | None
    below: "Turn | None"

    def on(self, below: "Turn | None") -> "Turn":
        return type(self)(self.steps, self.at, self.before, below)


class TurnWithBoard(Turn, frozen=True, gc=True):
    """A turn that keeps its `before`. Python frees a deep stack in stages only at such objects."""


def from_top(turn: Turn | None) -> Iterator[Turn]:
    while turn:
        yield turn
        turn = turn.below


class State(Struct, frozen=True, eq=False):
    dealt: Dealt
    started_at: int
    clock: Clock
    board: Board
    version: int = 1
    head: str | None = None
    done: Turn | None = None
    undone: Turn | None = None
    moves: int = 0
    undos: int = 0
    hinted: frozenset[Board] = frozenset()  # positions charged for, in standard order
    last_pause_was_lasting: bool = False
    outcome: Outcome | None = None
    forced: Forced | None = None
    win_uploaded_at: int | None = None
    # An attempt's number and exports wait for its contest. No event says when that is over.
    is_withheld: bool = False
    # Signing in can leave a try at a puzzle out of its player's skill. No event says that either.
    is_demoted: bool = False

    @property
    def deal(self) -> int | None:
        """The number, if there is one. An attempt at a contest keeps it back until it is over."""
        terms = self.dealt.policy.contest
        return terms.sealed_deal if terms and self.outcome else self.dealt.deal

    @property
    def shown_deal(self) -> int | None:
        return None if self.is_withheld else self.deal

    def board_after(self, last: Turn | None) -> Board:
        """`last` is a turn of the line, or None for its start."""
        steps: list[Step] = []
        for turn in from_top(last):
            steps[:0] = turn.steps
            if turn.before:
                return reduce(apply, steps, turn.before)
        return reduce(apply, steps, self.dealt.layout)

    def board_at(self, moment: int) -> Board:
        """After the turns of the line that had been played by then."""
        return self.board_after(next((t for t in from_top(self.done) if t.at <= moment), None))

    @property
    def line(self) -> list[Turn]:
        """The turns that stand, first to last."""
        return list(from_top(self.done))[::-1]

    @property
    def steps(self) -> list[Step]:
        """The line, move by move."""
        return [step for turn in self.line for step in turn.steps]

    @property
    def hints(self) -> int:
        return len(self.hinted)

    @property
    def moves_by_hand(self) -> int:
        return sum(1 for _ in from_top(self.done))

    @property
    def may_take_back(self) -> bool:
        """Whether the game's terms let its last turn be undone or replaced, if it has one."""
        rule = self.dealt.policy.undo
        return rule == "any" or (rule == "last" and not self.undone)

    @property
    def puzzle_result(self) -> PuzzleResult | None:
        """A puzzle is won once the danger is past, with cards still to go home."""
        if not (self.dealt.policy.puzzle and self.outcome):
            return None
        return "solved" if self.outcome == "won" else "failed"

    @property
    def is_rated_try(self) -> bool:
        terms = self.dealt.policy.puzzle
        return bool(terms and terms.skill) and not self.is_demoted

    @property
    def had_move(self) -> bool:
        return bool(self.done or self.undone)

    @property
    def status(self) -> Status:
        if self.outcome:
            return self.outcome
        if not self.clock.running:
            return "paused"
        return "blocked" if is_blocked(self.board) else "playing"

    def score(self, elapsed_ms: int) -> int | None:
        return score(self.moves, elapsed_ms) if self.dealt.policy.scored else None
