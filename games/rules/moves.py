"""Which moves are legal, and what they do."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct

from games.rules.board import (
    CELL_INDEX,
    CELLS,
    COLUMN_INDEX,
    COLUMNS,
    HOME,
    Board,
    Column,
    run_limit,
    top_run,
)
from games.rules.cards import RANK, STACKS_ON, SUIT, card_name, card_of
from games.rules.errors import IllegalMove
from games.rules.notation import Move, parse_move, spell


class Step(Struct, frozen=True, gc=False):
    """A move found legal: its one spelling, and how many cards it takes."""

    text: str
    count: int = 1

    @property
    def source(self) -> str:
        return self.text[0]

    @property
    def target(self) -> str:
        return self.text[1]


def resolve(board: Board, move: Move) -> Step:
    """The step that `move` means on `board`. Raises `IllegalMove` with the cause."""
    if move.source == HOME:
        raise IllegalMove.because("from_foundation")
    for pile in move.source, move.target:
        if CELL_INDEX.get(pile, -1) >= len(board.cells):
            raise IllegalMove.because("no_such_cell", cell=pile)
    if move.source == move.target:
        raise IllegalMove.because("same_pile")
    cards = board.pile(move.source)
    if not cards:
        raise IllegalMove.because("empty_source")
    if move.target in COLUMN_INDEX:
        return _to_column(board, move, cards)

    if move.count not in (None, 1):
        raise IllegalMove.because("one_card_only")
    card = cards[-1]
    if move.target != HOME:
        if occupant := board.cells[CELL_INDEX[move.target]]:
            raise IllegalMove.because("cell_occupied", card=card_name(occupant))
    elif not board.is_next_home(card):
        needed = card_of(board.foundations[SUIT[card]] + 1, SUIT[card])
        raise IllegalMove.because("not_next_home", card=card_name(card), needed=card_name(needed))
    return Step(spell(move.source, move.target))


def _to_column(board: Board, move: Move, cards: Column) -> Step:
    destination = board.pile(move.target)
    count = move.count or (_count_onto(cards, destination) if destination else 1)
    if count > top_run(cards):
        raise IllegalMove.because("not_a_run", count=count)
    if destination and destination[-1] not in STACKS_ON[cards[-count]]:
        raise IllegalMove.because(
            "does_not_stack", card=card_name(cards[-count]), onto=card_name(destination[-1])
        )
    spare_columns = board.columns.count(()) - (not destination)
    limit = run_limit(board.cells.count(None), spare_columns)
    if count > limit:
        raise IllegalMove.because("run_too_long", count=count, limit=limit)
    return Step(spell(move.source, move.target, 1 if destination else count), count)


def _count_onto(cards: Column, destination: Column) -> int:
    """The tail of the top run that fits the destination, else just the exposed card."""
    count = RANK[destination[-1]] - RANK[cards[-1]]
    fits = 1 < count <= top_run(cards) and destination[-1] in STACKS_ON[cards[-count]]
    return count if fits else 1


def apply(board: Board, step: Step) -> Board:
    """Move the cards, without asking again whether that is legal."""
    columns, cells, foundations = list(board.columns), list(board.cells), list(board.foundations)
    source, target = step.source, step.target
    cards = board.pile(source)
    moved = cards[-step.count :]
    if source in COLUMN_INDEX:
        columns[COLUMN_INDEX[source]] = cards[: -step.count]
    else:
        cells[CELL_INDEX[source]] = None
    if target in COLUMN_INDEX:
        columns[COLUMN_INDEX[target]] += moved
    elif target == HOME:
        foundations[SUIT[moved[0]]] += 1
    else:
        cells[CELL_INDEX[target]] = moved[0]
    return Board(tuple(columns), tuple(cells), tuple(foundations))


def play(board: Board, moves: Iterable[str]) -> Board:
    """The position after `moves`, each checked in turn."""
    for text in moves:
        board = apply(board, resolve(board, parse_move(text)))
    return board


def legal_steps(board: Board) -> Iterator[Step]:
    targets = HOME + CELLS[: len(board.cells)] + COLUMNS
    for source, _ in board.exposed():
        for target in targets:
            into_empty = target in COLUMN_INDEX and not board.pile(target)
            for count in range(1, top_run(board.pile(source)) + 1) if into_empty else [None]:
                with suppress(IllegalMove):
                    yield resolve(board, Move(source, target, count))


def is_blocked(board: Board) -> bool:
    """No legal move exists in a game that is not won."""
    if None in board.cells or () in board.columns:
        return False
    # With nowhere to park a card, only exposed cards can move.
    tops = {cards[-1] for cards in board.columns}
    return not any(
        board.is_next_home(card) or not tops.isdisjoint(STACKS_ON[card])
        for _, card in board.exposed()
    )
