"""A small puzzle whose right and wrong moves are known, stored at any rating."""

from functools import cache

from games.domain.judging import Judgements, position_key
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.search import Solver
from training.models import StoredPuzzle
from training.puzzles.puzzle import Puzzle


@cache
def turning_point():
    """The first position along a win of deal 5 at which a move loses, with that move."""
    solver, board = Solver(), deal(5, cells=2)
    line = solver.solve(board).moves
    for at, move in enumerate(line):
        steps = legal_steps(board)
        lost = [step for step in steps if solver.solve(apply(board, step)).verdict == "unsolvable"]
        after = play(board, [move])
        if lost and position_key(after) != position_key(board):
            keys = tuple({position_key(apply(board, step)) for step in lost})
            return board, line[at:], lost[0].text, Judgements((position_key(board),), keys)
        board = after
    raise AssertionError("No move loses.")


def store_puzzles(count, ratings=None, **fields):
    """Their ids are p0, p1 and so on."""
    board, line, _, judgements = turning_point()
    first = StoredPuzzle.objects.count()
    for number, rating in enumerate(ratings or [1500] * count, first):
        puzzle = Puzzle(f"p{number}", board, "last-cell", rating, line, judgements)
        StoredPuzzle.of(puzzle, **fields).save()


def move_for(*, solving):
    _, line, losing, _ = turning_point()
    return line[0] if solving else losing


def try_next(player, *, solving, **choice):
    state = player.post("puzzles/next", **choice).json()
    return player.command(state, move=move_for(solving=solving)).json()
