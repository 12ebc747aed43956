from more_itertools import chunked

from games.formats.boards import write_board
from games.rules.board import Board
from games.rules.moves import Step, apply

MOVES_A_LINE = 10


def write_paste(number: int | None, layout: Board, steps: list[Step]) -> str:
    """The board comes first, so that Freecell Solver can read the same file."""
    board, moves = layout, []
    for step in steps:
        into_empty = step.text.isdigit() and not board.pile(step.target)
        moves.append(step.text + "v1" * into_empty)
        board = apply(board, step)
    name = f"Deal {number}" if number else "A pasted board"
    title = f"# {name}, with {len(layout.cells)} free cells. Every move is written."
    return "\n".join([write_board(layout), title, *map(" ".join, chunked(moves, MOVES_A_LINE)), ""])
