"""States what each theme claims a second time, from the stored puzzle alone."""

from games.rules.board import CELLS, COLUMNS, run_limit
from games.rules.cards import RANK, SUIT
from games.rules.moves import apply, resolve
from games.rules.notation import parse_move
from training.puzzles.making.options import distinct_steps, settled


class Facts:
    def __init__(self, puzzle):
        self.start = board = puzzle.board
        result_at = puzzle.judgements.result_at
        self.losing = [s for s in distinct_steps(board) if result_at(apply(board, s)) == "failed"]
        self.moves = []
        for text in puzzle.solution:
            step = resolve(board, parse_move(text))
            self.moves.append((board, step))
            board = apply(board, step)
            if result_at(board):
                break
        self.result, self.end = result_at(board), settled(board)


def into_empty(board, step):
    return step.target in COLUMNS and board.pile(step.target) == ()


def at_the_limit(board, step):
    spare = board.columns.count(()) - into_empty(board, step)
    return step.count > 1 and step.count == run_limit(board.cells.count(None), spare)


CLAIMS = {
    "last-cell": lambda it: (
        it.start.cells.count(None) == 1
        and all(it.start.columns)
        and any(step.target in CELLS for step in it.losing)
    ),
    "free-a-cell": lambda it: all(it.start.cells) and not all(it.end.cells),
    "empty-a-column": lambda it: (
        all(it.start.columns)
        and not all(all(board.columns) for board in [it.end, *(board for board, _ in it.moves)])
    ),
    "spend-a-column": lambda it: (
        any(into_empty(it.start, step) for step in it.losing)
        and any(into_empty(*move) for move in it.moves)
    ),
    "too-early-home": lambda it: any(step.target == "h" for step in it.losing),
    "dig-out": lambda it: any(
        it.start.foundations[SUIT[card]] + 1 == RANK[card] <= it.end.foundations[SUIT[card]]
        for cards in it.start.columns
        for card in cards[:-2]
    ),
    "false-fit": lambda it: any(
        step.target in COLUMNS and not into_empty(it.start, step) for step in it.losing
    ),
    "run-limit": lambda it: any(at_the_limit(*move) for move in it.moves),
    "look-ahead": lambda it: bool(it.losing),
}
