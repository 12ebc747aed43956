"""Checks a puzzle afresh, with the rules' own list of moves and none of the cutter's shortcuts."""

import random
from collections.abc import Iterator

from games.domain.judging import position_key
from games.rules.board import Board
from games.rules.moves import apply, legal_steps, play
from games.solver.curio import Searching
from games.solver.outcomes import ANY_WIN
from training.puzzles.making.options import settled
from training.puzzles.puzzle import Puzzle

LONGEST_RANDOM_TRY = 200


def reachable(puzzle: Puzzle) -> dict[int, Board]:
    """A board for each key that moves can reach before the puzzle ends.

    No card goes home by itself in this walk, so it covers play with and without auto-play.
    """
    boards = {position_key(puzzle.board): puzzle.board}
    waiting, seen = [puzzle.board], {puzzle.board.in_standard_order()}
    for board in waiting:
        for step in legal_steps(board):
            after = apply(board, step)
            if (position := after.in_standard_order()) not in seen:
                seen.add(position)
                key = position_key(after)
                boards.setdefault(key, after)
                if key in puzzle.judgements.undecided:
                    waiting.append(after)
    return boards


def faults(solver: Searching, puzzle: Puzzle) -> Iterator[str]:
    """Says what is wrong: nothing, if every loss is proved and every other position is won."""
    undecided, lost = puzzle.judgements.undecided, puzzle.judgements.lost
    if puzzle.judgements.result_at(puzzle.board):
        yield "It is over before it starts."
    if not play(puzzle.board, puzzle.solution).is_won:
        yield "Its solution does not win."
    boards = reachable(puzzle)
    if not boards.keys() >= {*undecided, *lost}:
        yield "It judges a position that no move reaches."
    for key, board in boards.items():
        verdict = solver.solve(board, ANY_WIN).verdict
        if verdict != ("unsolvable" if key in lost else "solved"):
            yield f"Position {key} is judged wrongly: it is {verdict}."


def is_solved_by(puzzle: Puzzle, line: list[str]) -> bool:
    """Whether the first result that the line meets is "solved".

    The answer is the same with auto-play too, because a key already counts the safe cards as home.
    """
    board = puzzle.board
    for move in line:
        board = play(board, [move])
        if result := puzzle.judgements.result_at(board):
            return result == "solved"
    return False


def is_solved_at_random(puzzle: Puzzle, chance: random.Random, *, merge_alike: bool) -> bool:
    """One try with random legal moves. `merge_alike` counts moves with the same effect as one."""
    board = puzzle.board
    for _ in range(LONGEST_RANDOM_TRY):
        boards = [apply(board, step) for step in legal_steps(board)]
        if merge_alike:
            boards = list({each.in_standard_order(): each for each in boards}.values())
        board = settled(chance.choice(boards))
        if result := puzzle.judgements.result_at(board):
            return result == "solved"
    return False
