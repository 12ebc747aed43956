"""Why a move is worth making, read off the line that follows it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from games.rules.automatic import is_safe
from games.rules.board import CELL_INDEX, COLUMN_INDEX, HOME, Board, run_limit, top_run
from games.rules.cards import KING, RANK, RANK_NAMES, Card, card_name
from games.rules.moves import Step, apply, resolve
from games.rules.notation import parse_move

# A reason that lies further ahead than this no longer explains the move at hand.
HORIZON = 6


class Explanation(Struct, frozen=True):
    kind: str
    text: str
    goal: Card | None = None  # the card that it is about, beside those that move
    later: int | None = None  # how many more moves until it comes true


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
    """The first of `moves`, with the best reason that the line gives for it."""
    line = _Line(board, moves)
    reason = next(line.home_reasons() if line.first.step.target == HOME else line.reasons())
    return Explanation(
        reason.kind, f"{_instruction(line.first)} {reason.text}", reason.goal, reason.later
    )


def _instruction(played: _Played) -> str:
    cards, target = played.cards, played.step.target
    if target == HOME:
        return f"Send {_the(cards[0])} home."
    what = _the(cards[0])
    if len(cards) > 1:
        what += (
            " and the card on it"
            if len(cards) == 2
            else f" and the {_number(len(cards) - 1)} cards on it"
        )
    if played.onto:
        return f"Move {what} onto {_the(played.onto)}."
    return f"Move {what} to {'a free cell' if target in CELL_INDEX else 'an empty column'}."


class _Line:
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
        """The next moves off the same column, numbered along the line, until one lands on it."""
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
            yield Explanation("low_card", "Aces and twos are never needed in the columns.")
        if is_safe(self.first.before, card):
            below = RANK_NAMES[RANK[card] - 2]
            text = f"That is safe: each {below} that could go on it is home already."
            yield Explanation("safe_home", text)
        yield from self.reasons()

    def reasons(self) -> Iterator[Explanation]:
        """The most telling first. One of the last three always holds."""
        yield from self._digs_out()
        yield from self._empties_column()
        yield from self._makes_a_place()
        yield from self._frees_to_move()
        after = self.first.after
        if self._source in CELL_INDEX:
            yield Explanation("frees_cell", _frees_cell(self.first))
        if self.first.onto:
            length = _number(top_run(after.pile(self.first.step.target)))
            text = f"That makes a run of {length} cards without using up a cell or a column."
            yield Explanation("builds_run", text, self.first.onto)
        top = self._left[-1]
        yield Explanation("uncovers", f"That uncovers {_the(top)} and brings it into play.", top)

    def _digs_out(self) -> Iterator[Explanation]:
        for later, played in self._digging:
            if played.step.target == HOME:
                [card] = played.cards
                deed = "uncovers" if card == self._left[-1] else "digs towards"
                text = f"That {deed} {_the(card)}, which goes home {_when(later)}."
                yield Explanation("digs_out", text, card, later)

    def _empties_column(self) -> Iterator[Explanation]:
        worth = "An empty column takes any card, and doubles the run that you can move."
        if self._source in COLUMN_INDEX and not self._left:
            yield Explanation(
                "empties_column", f"That empties column {self._source}. {worth}", later=0
            )
        for later, played in self._digging:
            if not played.after.pile(self._source):
                text = f"That helps to empty column {self._source} {_when(later)}. {worth}"
                yield Explanation("empties_column", text, later=later)

    def _makes_a_place(self) -> Iterator[Explanation]:
        uncovered, carried = self._left[-1:], self.first.cards[-1:]
        for later, played in enumerate(self._rest[:3], start=1):
            card = played.cards[0]
            if played.onto and played.onto in uncovered + carried:
                lead = "That uncovers" if played.onto in uncovered else "That makes a place on"
                text = f"{lead} {_the(played.onto)}, where {_the(card)} can go {_when(later)}"
                text += " and free its cell." if played.step.source in CELL_INDEX else "."
                yield Explanation("makes_place", text, card, later)

    def _frees_to_move(self) -> Iterator[Explanation]:
        for later, played in self._digging:
            if played.onto:
                card = played.cards[0]
                text = (
                    f"That clears the way for {_the(card)}, "
                    f"which goes on {_the(played.onto)} {_when(later)}."
                )
                yield Explanation("frees_to_move", text, card, later)


def _frees_cell(played: _Played) -> str:
    if played.step.target in COLUMN_INDEX and not played.onto:
        return "That frees a cell, at the cost of an empty column."
    if played.step.target in CELL_INDEX:
        return "That changes nothing but the cell."
    limit = run_limit(played.after.cells.count(None), played.after.columns.count(()))
    room = "any run" if limit >= KING else f"{_number(limit)} cards"
    return f"That frees a cell, and with it room to move {room} at once."


def _the(card: Card) -> str:
    return f"the {card_name(card)}"


def _number(count: int) -> str:
    return RANK_NAMES[count - 1] if 2 <= count <= 10 else str(count)


def _when(later: int) -> str:
    return "on the next move" if later == 1 else f"in {_number(later)} more moves"
