"""Finds why a move is worth making, by looking at the moves that follow it.

This module chooses sentences and their cards. The words are in `sentences.py`.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from games.rules.automatic import is_safe
from games.rules.board import CELL_INDEX, COLUMN_INDEX, HOME, Board, run_limit, top_run
from games.rules.cards import KING, RANK, Card
from games.rules.moves import Step, apply, resolve
from games.rules.notation import parse_move
from games.solver.sentences import Sentence, in_words, sentence

# A reason that lies further ahead than this no longer explains the move at hand.
HORIZON = 6


class Explanation(Struct, frozen=True):
    """The kind of reason for a move, and the sentences that give it."""

    kind: str
    sentences: tuple[Sentence, ...]
    goal: Card | None = None  # the card that the reason is about, besides those that move
    later: int | None = None  # how many more moves it takes for the reason to come true

    @property
    def text(self) -> str:
        return in_words(self.sentences)


class _Played(Struct, frozen=True):
    before: Board
    step: Step
    after: Board

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.before.pile(self.step.source)[-self.step.count :]

    @property
    def onto(self) -> Card | None:
        pile = self.before.pile(self.step.target) if self.step.target in COLUMN_INDEX else ()
        return pile[-1] if pile else None


def moving_cards(board: Board, move: str) -> tuple[Card, ...]:
    return _Line(board, [move]).first.cards


def explain(board: Board, moves: Sequence[str]) -> Explanation:
    """Describes the first of `moves`, with the best reason that the others give for it."""
    line = _Line(board, moves)
    reason = next(line.home_reasons() if line.first.step.target == HOME else line.reasons())
    return replace(reason, sentences=(_instruction(line.first), *reason.sentences))


def _instruction(played: _Played) -> Sentence:
    card, *carried = played.cards
    if played.step.target == HOME:
        return sentence("send_home", card=card)
    if played.step.target in CELL_INDEX:
        return sentence("move_to_cell", card=card)
    size = {0: "card", 1: "pair"}.get(len(carried), "run")
    if played.onto:
        return sentence(f"move_{size}_onto", card=card, count=len(carried), onto=played.onto)
    return sentence(f"move_{size}_to_empty", card=card, count=len(carried))


class _Line:
    """A move and the few that follow it, in which to look for reasons."""

    def __init__(self, board: Board, moves: Sequence[str]) -> None:
        played = []
        for move in moves[: HORIZON + 1]:
            step = resolve(board, parse_move(move))
            played.append(_Played(board, step, board := apply(board, step)))
        self.first, *self._rest = played
        self._source = self.first.step.source
        self._left = self.first.after.pile(self._source)

    @cached_property
    def _digging(self) -> list[tuple[int, _Played]]:
        """Lists the later moves off the same column, by number, until a card lands on it."""
        found = []
        for later, played in enumerate(self._rest, start=1):
            if played.step.target == self._source:
                break
            if played.step.source == self._source:
                found.append((later, played))
        return found

    def home_reasons(self) -> Iterator[Explanation]:
        [card] = self.first.cards
        if RANK[card] <= 2:
            yield Explanation("low_card", (sentence("low_card"),))
        if is_safe(self.first.before, card):
            yield Explanation("safe_home", (sentence("safe_home", rank=RANK[card] - 1),))
        yield from self.reasons()

    def reasons(self) -> Iterator[Explanation]:
        """Yields the reasons that hold, the best first. One of the last three always holds."""
        yield from self._digs_out()
        yield from self._empties_column()
        yield from self._makes_a_place()
        yield from self._frees_to_move()
        if self._source in CELL_INDEX:
            yield Explanation("frees_cell", (_frees_cell(self.first),))
        if self.first.onto:
            length = top_run(self.first.after.pile(self.first.step.target))
            said = sentence("builds_run", count=length)
            yield Explanation("builds_run", (said,), self.first.onto)
        top = self._left[-1]
        yield Explanation("uncovers", (sentence("uncovers", card=top),), top)

    def _digs_out(self) -> Iterator[Explanation]:
        for later, played in self._digging:
            if played.step.target == HOME:
                [card] = played.cards
                key = "uncovers_for_home" if card == self._left[-1] else "digs_for_home"
                yield Explanation("digs_out", (_foretold(key, later, card=card),), card, later)

    def _empties_column(self) -> Iterator[Explanation]:
        worth = sentence("worth_of_empty_column")
        if self._source in COLUMN_INDEX and not self._left:
            said = sentence("empties_column", column=self._source)
            yield Explanation("empties_column", (said, worth), later=0)
        for later, played in self._digging:
            if not played.after.pile(self._source):
                said = _foretold("helps_to_empty", later, column=self._source)
                yield Explanation("empties_column", (said, worth), later=later)

    def _makes_a_place(self) -> Iterator[Explanation]:
        uncovered, carried = self._left[-1:], self.first.cards[-1:]
        for later, played in enumerate(self._rest[:3], start=1):
            card = played.cards[0]
            if played.onto and played.onto in uncovered + carried:
                key = "uncovers_place" if played.onto in uncovered else "makes_place"
                if played.step.source in CELL_INDEX:
                    key += "_for_cell"
                said = _foretold(key, later, card=card, onto=played.onto)
                yield Explanation("makes_place", (said,), card, later)

    def _frees_to_move(self) -> Iterator[Explanation]:
        for later, played in self._digging:
            if played.onto:
                card = played.cards[0]
                said = _foretold("clears_way", later, card=card, onto=played.onto)
                yield Explanation("frees_to_move", (said,), card, later)


def _frees_cell(played: _Played) -> Sentence:
    if played.step.target in COLUMN_INDEX and not played.onto:
        return sentence("frees_cell_for_column")
    if played.step.target in CELL_INDEX:
        return sentence("changes_cell")
    limit = run_limit(played.after.cells.count(None), played.after.columns.count(()))
    return sentence("frees_cell_for_any_run" if limit >= KING else "frees_cell", count=limit)


def _foretold(key: str, later: int, **blanks: str) -> Sentence:
    """Returns the sentence about something that happens `later` moves from now."""
    return sentence(f"{key}_next" if later == 1 else key, later=later, **blanks)
