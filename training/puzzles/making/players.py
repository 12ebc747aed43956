"""Simulated players, who play whole games for puzzles to be cut from, and try the puzzles."""

import random
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any

from games.rules.board import Board
from games.rules.cards import KING
from games.rules.moves import play
from games.solver.kernels.records import WON
from games.solver.simulated import LONGEST_GAME, NOVICES, PRACTISED
from games.solver.workspace import Workspace, board_text
from training.puzzles.making.options import distinct_steps
from training.puzzles.puzzle import Puzzle

# A taste is a way of scoring positions. Half of these follow a book's advice to beginners.
TASTES = NOVICES + PRACTISED[: len(NOVICES)]
LEAST_SIGHT, MOST_SIGHT = 2, 2048
MOST_SLIPS = 0.25
PATIENCE = 60  # moves, before a player gives a puzzle up

_space = Workspace()


def _hasty(taste: Any) -> Any:
    changed = taste.copy()
    changed["haste"] = KING - 1
    return changed


# These send home every card that can go.
HASTY_TASTES = [_hasty(taste) for taste in TASTES]


def unfinished_game(board: Board, taste: Any) -> list[Board]:
    """The boards of a game in which each move is the one that looks best. Empty if it is won."""
    if _space.find(taste, LONGEST_GAME, 1, board_text(board)) == WON:
        return []
    moves = _space.most_promising_line()
    return list(accumulate(moves, lambda board, move: play(board, [move]), initial=board))


def solves(puzzle: Puzzle, strength: float, chance: random.Random) -> bool:
    """Whether a player with a strength from 0 to 1 solves the puzzle. It never sees the answer."""
    for board in islice(_play(puzzle.board, strength, chance), PATIENCE):
        if result := puzzle.judgements.result_at(board):
            return result == "solved"
    return False


def _play(board: Board, strength: float, chance: random.Random) -> Iterator[Board]:
    """A stronger player examines more positions for each plan, and less often moves at random."""
    sight = round(LEAST_SIGHT * (MOST_SIGHT / LEAST_SIGHT) ** strength)
    slips, taste = MOST_SLIPS * (1 - strength) ** 3, chance.choice(TASTES)
    plan: list[str] = []
    while steps := list(distinct_steps(board)):
        plan = [] if chance.random() < slips else plan or _plan(board, taste, sight)
        board = play(board, [plan.pop(0) if plan else chance.choice(steps).text])
        yield board


def _plan(board: Board, taste: Any, sight: int) -> list[str]:
    is_won = _space.find(taste, sight, board=board_text(board)) == WON
    return _space.line() if is_won else _space.most_promising_line()
