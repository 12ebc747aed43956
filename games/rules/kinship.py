"""Whether a position came from a deal, though its columns are reordered and its suits renamed.

Cards leave a column from its exposed end, so what is left of the deal lies at the columns' starts.
A *link* is a card that still lies on the card that it was dealt on.
"""

from collections.abc import Mapping
from itertools import permutations
from operator import ge

from more_itertools import ilen, longest_common_prefix

from games.rules.board import Board, Column, top_run
from games.rules.cards import RANK, SUITS

# So many links never coincide by chance, whatever else has been done to the board.
CERTAIN_LINKS = 7
# A position with fewer is all but won, and could have come from any deal.
FEWEST_LINKS = 2
LONGEST_DEALT = 7
# Each link has a mark, but two columns that begin with the same ranks may share theirs.
MARKS_WHEN_CERTAIN = CERTAIN_LINKS - 2

_RENAMINGS = [str.maketrans(SUITS, "".join(order)) for order in permutations(SUITS)]
_ONE_SUIT = str.maketrans(SUITS, SUITS[0] * len(SUITS))


def comes_from(position: Board, layout: Board, fewest_links: int = FEWEST_LINKS) -> bool:
    """The number of cells does not matter: a win with three is a win with four."""
    unmoved = _unmoved_links(position)
    ours, dealt = (["".join(cards) for cards in board.columns] for board in (position, layout))

    def fits(renaming: Mapping[int, int | None], theirs: list[str]) -> bool:
        links = [_links(column.translate(renaming), theirs) for column in ours]
        is_whole = sum(unmoved) >= fewest_links and all(map(ge, links, unmoved))
        return is_whole or sum(links) >= CERTAIN_LINKS

    # The ranks alone rule out nearly every deal, at a small part of the cost.
    if not fits(_ONE_SUIT, [column.translate(_ONE_SUIT) for column in dealt]):
        return False
    return any(fits(renaming, dealt) for renaming in _RENAMINGS)


def marks(board: Board) -> set[int]:
    """Numbers for how its columns begin, which no renaming of the suits changes. For an index."""
    return {
        _mark(cards[:length])
        for cards in board.columns
        for length in range(2, min(len(cards), LONGEST_DEALT) + 1)
    }


def marks_in_common(position: Board) -> int | None:
    """How many of its marks a deal that it comes from must have. None if it can come from none."""
    unmoved = tuple(cards[: len(cards) - top_run(cards) + 1] for cards in position.columns)
    count = len(marks(Board(unmoved, ())))
    return min(count, MARKS_WHEN_CERTAIN) if links_left(position) >= FEWEST_LINKS else None


def links_left(position: Board) -> int:
    """How many cards lie out of order, and so must lie where they were dealt."""
    return sum(_unmoved_links(position))


def _unmoved_links(position: Board) -> list[int]:
    """In each column, those that no move can have made."""
    return [len(cards) - top_run(cards) for cards in position.columns]


def _links(column: str, dealt: list[str]) -> int:
    """Columns are written as text, two letters a card."""
    alike = (each for each in dealt if each[:4] == column[:4])
    return max([0, *(ilen(longest_common_prefix([column, each])) // 2 - 1 for each in alike)])


def _mark(cards: Column) -> int:
    """Each card's rank, and which of the suits met so far it has."""
    suits = list(dict.fromkeys(card[1] for card in cards))
    return sum((RANK[card] << 2 | suits.index(card[1])) << 6 * at for at, card in enumerate(cards))
