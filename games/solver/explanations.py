"""Finds the plan that a move serves, by looking at the moves that follow it.

This module chooses sentences and their cards. The words are in `sentences.py`.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.rules.automatic import foundation_moves_win, is_safe
from games.rules.board import COLUMN_INDEX, Board, run_limit, top_run
from games.rules.cards import RANK, Card
from games.solver.costs import costs
from games.solver.played import Played, empty_columns, free_cells, other_colour, replayed
from games.solver.sentences import Sentence, foretold, in_words, sentence

# A plan is looked for this many moves ahead, and then further. Beyond the last it explains nothing.
HORIZONS = 4, 10
# These kinds of reason say for themselves that a cell is freed.
_ABOUT_THE_CELL = "frees_cell", "room_for_run"


class Explanation(Struct, frozen=True):
    """The kind of reason for a move, and the sentences that give it."""

    kind: str
    sentences: tuple[Sentence, ...]
    goal: Card | None = None  # the card that the reason is about, besides those that move

    @property
    def text(self) -> str:
        return in_words(self.sentences)


def moving_cards(board: Board, move: str) -> tuple[Card, ...]:
    return replayed(board, [move])[0].cards


def explain(board: Board, moves: Sequence[str]) -> Explanation:
    """Describes the first of `moves`: what to do, the plan that the others show, and the cost."""
    first, *rest = replayed(board, moves[: HORIZONS[-1] + 1])
    reason = next(_reasons(first, rest))
    said = [instruction(first), *reason.sentences, *costs(first, rest)]
    if first.frees_cell and not first.spends_column and reason.kind not in _ABOUT_THE_CELL:
        said.append(sentence("also_frees_cell", count=free_cells(first.after)))
    return replace(reason, sentences=tuple(said))


def instruction(played: Played) -> Sentence:
    card, *carried = played.cards
    if played.goes_home:
        return sentence("send_home", card=card)
    if played.goes_to_cell:
        return sentence("move_to_cell", card=card)
    size = {0: "card", 1: "pair"}.get(len(carried), "run")
    if played.onto:
        return sentence(f"move_{size}_onto", card=card, count=len(carried), onto=played.onto)
    return sentence(f"move_{size}_to_empty", card=card, count=len(carried))


def _reasons(first: Played, rest: list[Played]) -> Iterator[Explanation]:
    """Yields the reasons that hold, the best first. One of the last three always holds."""
    if first.before.in_standard_order() == first.after.in_standard_order():
        yield Explanation("no_change", (sentence("no_change"),))
    if first.goes_home:
        yield from _needless_in_columns(first, rest)
    for horizon in HORIZONS:
        yield from _Plans(first, rest[:horizon])
    if first.step.source not in COLUMN_INDEX:
        key = "unloads_cell" if first.spends_column else "frees_cell"
        yield Explanation("frees_cell", (sentence(key, count=free_cells(first.after)),))
    if first.onto and top_run(first.before.pile(first.step.source)) == first.step.count:
        length = top_run(first.after.pile(first.step.target))
        said = sentence("builds_run", count=length, card=first.left[-1])
        yield Explanation("builds_run", (said,), first.left[-1])
    yield Explanation("uncovers", (sentence("uncovers", card=first.left[-1]),), first.left[-1])


def _needless_in_columns(first: Played, rest: list[Played]) -> Iterator[Explanation]:
    """Yields why a card can go home at no risk, with what that brings at once."""
    if foundation_moves_win(first.before):
        yield Explanation("finish", (sentence("finish"),))
    if not is_safe(first.before, first.card):
        return
    rank = RANK[first.card]
    if rank <= 2:
        kind, said = "low_card", sentence("ace_home" if rank == 1 else "two_home")
    else:
        kind = "safe_home"
        said = sentence(kind, colour=other_colour(first.card), ranks=rank - 1)
    gain = next(iter(_Plans(first, rest[:1])), None)
    if gain and gain.kind not in _ABOUT_THE_CELL:
        yield Explanation(kind, (said, *gain.sentences), gain.goal)
    yield Explanation(kind, (said,))


class _Plans:
    """The plans that a move serves within the moves that follow it, the best first."""

    def __init__(self, first: Played, rest: list[Played]) -> None:
        self._first, self._rest = first, list(enumerate(rest, start=1))
        self._source = first.step.source
        # These are the later moves off the same column, and the first one onto it.
        self._digging: list[tuple[int, Played]] = []
        self._landing: list[tuple[int, Played]] = []
        for later, played in self._rest:
            if played.step.target == self._source:
                self._landing.append((later, played))
                break
            if played.step.source == self._source:
                self._digging.append((later, played))

    def __iter__(self) -> Iterator[Explanation]:
        yield from self._empties_column()
        yield from self._digs_out()
        yield from self._makes_room_for_run()
        yield from self._makes_a_place()
        yield from self._opens_foundation()
        yield from self._reaches_a_place()
        yield from self._frees_to_move()
        yield from self._lends_the_cell()

    def _empties_column(self) -> Iterator[Explanation]:
        column = self._source
        if column in COLUMN_INDEX and not self._first.left:
            for later, played in self._landing:
                said = foretold("empties_column_for", later, column=column, card=played.card)
                yield Explanation("empties_column", (said,), played.card)
            yield Explanation("empties_column", (sentence("empties_column", column=column),))
        for later, played in self._digging:
            # A column that empties much later, or beside enough empty ones, is only a side effect.
            enough = 1 if played.goes_home else 2
            if not played.left and later <= HORIZONS[0] and empty_columns(played.before) < enough:
                said = foretold("plan_to_empty", later, column=column)
                homeward = (each.card for _, each in self._digging if each.goes_home)
                card = min(homeward, key=RANK.__getitem__, default=None)
                gain = [sentence("home_on_the_way", card=card)] if card else []
                yield Explanation("empties_column", (said, *gain), card)

    def _digs_out(self) -> Iterator[Explanation]:
        left = self._first.left
        for later, played in self._digging:
            if played.goes_home:
                card = played.card
                above = len(left) - 1 - left.index(card)
                key = {0: "frees_for_home", 1: "digs_under_one"}.get(above, "digs_under")
                said = [sentence(key, card=card, count=above)]
                if not above and not self._first.after.is_next_home(card):
                    said = [sentence("uncovers_for_home", later=later, card=card)]
                if (followers := self._followers_home(later)) > 1:
                    said.append(sentence("more_follow", count=followers))
                yield Explanation("digs_out" if above else "frees_for_home", tuple(said), card)

    def _followers_home(self, later: int) -> int:
        """Counts the moves home that come straight after a later move."""
        after = [played.goes_home for _, played in self._rest[later:]]
        return after.index(False) if False in after else 0

    def _makes_room_for_run(self) -> Iterator[Explanation]:
        if not self._first.frees_cell or self._first.spends_column:
            return
        for later, played in self._rest:
            if played.spends_cell:
                return
            spare_columns = empty_columns(played.before) - (not played.onto)
            count = played.step.count
            if count > 1 and count > run_limit(free_cells(played.before) - 1, spare_columns):
                said = foretold("room_for_run", later, count=count, card=played.card)
                yield Explanation("room_for_run", (said,), played.card)

    def _makes_a_place(self) -> Iterator[Explanation]:
        first = self._first
        if first.step.target not in COLUMN_INDEX:
            return
        for later, played in self._rest:
            if played.step.source == first.step.target:
                return
            if played.step.target == first.step.target:
                said = foretold("makes_place", later, card=played.card, onto=first.cards[-1])
                yield Explanation("makes_place", (said, *self._gain(later)), played.card)

    def _opens_foundation(self) -> Iterator[Explanation]:
        first = self._first
        for later, played in self._rest if first.goes_home else ():
            if played.goes_home and played.card[1] == first.card[1]:
                said = foretold("opens_foundation", later, card=played.card)
                yield Explanation("opens_foundation", (said,), played.card)

    def _reaches_a_place(self) -> Iterator[Explanation]:
        for later, played in self._landing:
            if played.onto and played.card != self._first.card:
                key = "digs_for_place" if self._digging else "uncovers_place"
                said = foretold(key, later, card=played.card, onto=played.onto)
                yield Explanation("reaches_place", (said, *self._gain(later)), played.onto)

    def _gain(self, later: int) -> Iterator[Sentence]:
        """Yields what a later move is good for, if that is plain to see."""
        _, played = self._rest[later - 1]
        if played.frees_cell:
            yield sentence("then_frees_cell")
        elif played.empties_column:
            yield sentence("then_empties", column=played.step.source)
        elif played.left and played.after.is_next_home(played.left[-1]):
            yield sentence("then_frees", card=played.left[-1])

    def _frees_to_move(self) -> Iterator[Explanation]:
        for later, played in self._digging:
            if played.onto:
                said = foretold("clears_way", later, card=played.card, onto=played.onto)
                yield Explanation("frees_to_move", (said, *self._gain(later)), played.card)

    def _lends_the_cell(self) -> Iterator[Explanation]:
        if not self._first.frees_cell or self._first.spends_column:
            return
        for later, played in self._rest:
            if played.spends_cell and not free_cells(played.after):
                said = foretold("frees_cell_for", later, card=played.card)
                yield Explanation("frees_cell", (said,), played.card)
