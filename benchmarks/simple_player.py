"""A simulated player that shares no code or weights with the solver or the rating.

It looks two moves ahead with a beginner's rules of thumb, picks at random among equals, never
undoes, and gives up when every move leads back to where it has been.
"""

import random
from itertools import pairwise

from games.rules.automatic import auto_finish, auto_play
from games.rules.board import Board
from games.rules.cards import RANK, STACKS_ON
from games.rules.moves import apply, legal_steps

MOST_MOVES = 150
MOVES_LOOKED_INTO = 5


def wins(board: Board, seeded: random.Random) -> bool:
    seen = {board.in_standard_order()}
    for _ in range(MOST_MOVES):
        if board.is_won or auto_finish(board):
            return True
        options = _new_positions(board, seen)
        if not options:
            return False
        options.sort(key=lambda option: _appeal(option) + seeded.random(), reverse=True)
        board = max(options[:MOVES_LOOKED_INTO], key=lambda option: _best_next(option, seen))
        seen.add(board.in_standard_order())
    return False


def _new_positions(board: Board, seen: set[Board]) -> list[Board]:
    found = {}
    for step in legal_steps(board):
        after = apply(board, step)
        for follower in auto_play(after):
            after = apply(after, follower)
        found[after.in_standard_order()] = after
    return [after for key, after in found.items() if key not in seen]


def _best_next(board: Board, seen: set[Board]) -> int:
    return max(map(_appeal, _new_positions(board, seen)), default=1000 if board.is_won else -1000)


def _appeal(board: Board) -> int:
    breaks = sum(
        below not in STACKS_ON[card] for cards in board.columns for below, card in pairwise(cards)
    )
    blockers = sum(
        RANK[card] > min(RANK[each] for each in cards[: index + 1])
        for cards in board.columns
        for index, card in enumerate(cards)
    )
    digging = sum(
        depth
        for cards in board.columns
        for depth, card in enumerate(reversed(cards))
        if board.is_next_home(card)
    )
    room = board.cells.count(None) + 2 * board.columns.count(())
    return 3 * sum(board.foundations) + 4 * room - 2 * breaks - blockers - digging
