"""Walks every position that a small lost position leads to, to find the cards that are stuck."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from games.rules.automatic import auto_play
from games.rules.board import CELLS, COLUMNS, HOME, Board, top_run
from games.rules.cards import RANK, STACKS_ON, SUIT, Card
from games.rules.errors import IllegalMove
from games.rules.moves import Step, apply, resolve
from games.rules.notation import Move

# A dead end is played out for at most this many moves, unless uncovering the stuck card takes more.
LONGEST_PLAY_OUT = 8


class DeadEnd(Struct, frozen=True):
    """No play ever moves `blocker`, so `buried` stays under it.

    `line` is the shortest that uncovers the blocker. `played_out` leaves it uncovered too, but
    sends home what it can and uses up the other moves, to show that they do not help.
    """

    blocker: Card
    buried: Card
    line: list[str]
    played_out: list[str]


def dead_ends(board: Board, most_positions: int) -> list[DeadEnd] | None:
    """Returns a dead end for each suit that has one, or None if there are too many positions."""
    lines: list[tuple[Board, list[str]]] = [(board, [])]
    numbers, moved = {board.in_standard_order(): 0}, set[Card]()
    links: list[tuple[int, int]] = []
    for number, (position, line) in enumerate(lines):
        for steps, after in turns(position):
            moved.update(position.pile(steps[0].source)[-steps[0].count :])
            if (key := after.in_standard_order()) not in numbers:
                numbers[key] = len(lines)
                lines.append((after, line + [step.text for step in steps]))
            links.append((number, numbers[key]))
        if len(lines) > most_positions:
            return None

    ahead = _positions_ahead(len(lines), links)
    short = [number for number, (_, line) in enumerate(lines) if len(line) <= LONGEST_PLAY_OUT]
    short.sort(key=lambda number: (-sum(lines[number][0].foundations), ahead[number]))
    furthest_first = [lines[number] for number in short] + lines

    heights = [max(each) for each in zip(*(at.foundations for at, _ in lines), strict=True)]
    found = []
    for column in board.columns:
        fixed = [card for card in column if card not in moved and RANK[card] > heights[SUIT[card]]]
        for card in fixed[:-1]:
            if RANK[card] == heights[SUIT[card]] + 1:
                shortest, furthest = (
                    next(line for at, line in order if tuple(fixed) in at.columns)
                    for order in (lines, furthest_first)
                )
                found.append(DeadEnd(fixed[-1], card, shortest, furthest))
    return found


def _positions_ahead(positions: int, links: list[tuple[int, int]]) -> list[int]:
    """Counts the positions that each can reach. A link is a move from one position to another."""
    reached = [1 << number for number in range(positions)]  # sets, with a bit for each position
    while True:
        before = reached.copy()
        for source, target in reversed(links):
            reached[source] |= reached[target]
        if reached == before:
            return [each.bit_count() for each in reached]


def turns(board: Board) -> Iterator[tuple[list[Step], Board]]:
    """Yields each distinct move, with the cards that then go safely home, and where that leads."""
    for step in distinct_steps(board):
        after = apply(board, step)
        followers = auto_play(after)
        for each in followers:
            after = apply(after, each)
        yield [step, *followers], after


def distinct_steps(board: Board) -> Iterator[Step]:
    """Yields the legal moves, but only those to the first free cell and the first empty column."""
    tops = {cards[-1]: name for name, cards in zip(COLUMNS, board.columns, strict=True) if cards}
    for source, top in board.exposed():
        pile = board.pile(source)
        moves = [Move(source, HOME)] if board.is_next_home(top) else []
        for count in range(1, top_run(pile) + 1):
            moves += [Move(source, tops[onto]) for onto in STACKS_ON[pile[-count]] if onto in tops]
            if () in board.columns:
                moves.append(Move(source, COLUMNS[board.columns.index(())], count))
        if None in board.cells and source in COLUMNS:
            moves.append(Move(source, CELLS[board.cells.index(None)]))
        for move in moves:
            with suppress(IllegalMove):  # the run is too long
                yield resolve(board, move)
