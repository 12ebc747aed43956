"""A winning line that is remembered, so that hints stay on it while the player does."""

from msgspec import Struct

from games.rules.board import CELLS, COLUMNS, Board
from games.rules.moves import play


class Plan(Struct, frozen=True):
    start: Board
    moves: list[str]

    def rest_from(self, board: Board, within: int | None = None) -> list[str] | None:
        """What is left of the line if `board` is on it, whichever cells and columns were used."""
        wanted, position = board.in_standard_order(), self.start
        for index, move in enumerate(self.moves[:within]):
            if position.foundations == board.foundations and position.in_standard_order() == wanted:
                names = _renaming(position, board)
                return [move[:2].translate(names) + move[2:] for move in self.moves[index:]]
            position = play(position, [move])
        return None


def _renaming(ours: Board, theirs: Board) -> dict[int, int]:
    """From our name for each pile to theirs. Sorted by content, equal piles line up."""

    def piles(board: Board) -> str:
        groups = COLUMNS, CELLS[: len(board.cells)]
        return "".join(name for group in groups for name in sorted(group, key=board.pile))

    return str.maketrans(piles(ours), piles(theirs))
