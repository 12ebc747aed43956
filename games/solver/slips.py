"""Finds the moves that a line did not need, by leaving them out and playing what remains."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.rules.board import CELL_INDEX, CELLS, COLUMNS, HOME, Board
from games.rules.cards import Card
from games.rules.errors import IllegalMove
from games.rules.moves import Step, apply, resolve
from games.rules.notation import Move, parse_move

SlipKind: TypeAlias = Literal["repeated", "parked", "split_run", "moved_twice"]

# These two limits bound the time that a very long game takes.
MOST_MOVES_TIDIED = 600
WIDEST_SLIP = 60

_CELL, _EMPTY_COLUMN = "cell", "empty column"


class Slip(Struct, frozen=True):
    """A slip wastes `cost` moves, from move `at` to move `until`. Both count from 1."""

    kind: SlipKind
    at: int
    until: int
    cost: int
    card: Card


class _Act(Struct, frozen=True):
    """An act is a move named by its cards, so it means the same whichever piles hold them."""

    at: int
    card: Card
    to: str  # a card, or HOME, _CELL or _EMPTY_COLUMN


def tidy(layout: Board, moves: Sequence[str]) -> tuple[list[Slip], list[str]]:
    """Returns the slips, and the line without them, which is shorter by exactly their costs."""
    slips, acts = _without_repeats(layout, moves)
    kept: list[_Act] = []
    boards = [layout]
    for number, act in enumerate(acts):
        kept.append(act)
        boards += _boards_after(boards[-1], [act])
        while number < MOST_MOVES_TIDIED and (slip := _shorten_end(kept, boards)):
            slips.append(slip)
    return slips, [_step(board, act).text for board, act in zip(boards, kept, strict=False)]


def _without_repeats(board: Board, moves: Sequence[str]) -> tuple[list[Slip], list[_Act]]:
    """Cuts out every stretch that ends in the position where it began."""
    slips: list[Slip] = []
    acts: list[_Act] = []
    acts_to_reach = {board.in_standard_order(): 0}
    for at, move in enumerate(moves, start=1):
        step = resolve(board, parse_move(move))
        acts.append(_Act(at, board.pile(step.source)[-step.count], _destination(board, step)))
        board = apply(board, step)
        needed = acts_to_reach.setdefault(board.in_standard_order(), len(acts))
        if needed == len(acts):
            continue
        slip = Slip("repeated", acts[needed].at, at, at - acts[needed].at + 1, acts[needed].card)
        while slips and slips[-1].at > slip.at:
            slips.pop()
        if slips and slips[-1].until + 1 == slip.at:
            earlier = slips.pop()
            slip = replace(earlier, until=at, cost=earlier.cost + slip.cost)
        slips.append(slip)
        del acts[needed:]
        while len(acts_to_reach) > needed + 1:
            acts_to_reach.popitem()
    return slips, acts


def _shorten_end(acts: list[_Act], boards: list[Board]) -> Slip | None:
    """Joins the last act with the previous act of its card, in place, if the result is the same."""
    earlier = reversed(range(max(0, len(acts) - WIDEST_SLIP), len(acts) - 1))
    start = next((index for index in earlier if acts[index].card == acts[-1].card), None)
    if start is None:
        return None
    first, *between, last = acts[start:]
    for kind, shorter in _shorter_ways(first, between, last):
        try:
            reached = [boards[start], *_boards_after(boards[start], shorter)]
        except IllegalMove:
            continue
        if reached[-1].in_standard_order() == boards[-1].in_standard_order():
            acts[start:], boards[start:] = shorter, reached
            ends = sorted([first.at, last.at])
            return Slip(kind, ends[0], ends[1], len(between) + 2 - len(shorter), last.card)
    return None


def _shorter_ways(
    first: _Act, between: list[_Act], last: _Act
) -> Iterator[tuple[SlipKind, list[_Act]]]:
    kind: SlipKind = "parked" if first.to == _CELL else "moved_twice"
    follows_its_parent = any(act.card == last.to for act in between)
    yield "split_run" if follows_its_parent else kind, between
    yield kind, [*between, last]
    yield kind, [replace(last, at=first.at), *between]


def _destination(board: Board, step: Step) -> str:
    if step.target == HOME:
        return HOME
    if step.target in CELL_INDEX:
        return _CELL
    return next(reversed(board.pile(step.target)), _EMPTY_COLUMN)


def _boards_after(board: Board, acts: Sequence[_Act]) -> list[Board]:
    return [board := apply(board, _step(board, act)) for act in acts]


def _step(board: Board, act: _Act) -> Step:
    """Returns the move that performs an act on this board, or raises `IllegalMove`."""
    piles = dict(zip(COLUMNS, board.columns, strict=True))
    piles |= {name: board.pile(name) for name in CELLS[: len(board.cells)]}
    source = next((name for name, cards in piles.items() if act.card in cards), None)
    target = HOME if act.to == HOME else None
    for name, cards in piles.items():
        empty = _CELL if name in CELL_INDEX else _EMPTY_COLUMN
        if not target and act.to == (cards[-1] if cards else empty):
            target = name
    if not source or not target:
        raise IllegalMove.because("empty_source")
    count = len(piles[source]) - piles[source].index(act.card)
    return resolve(board, Move(source, target, count))
