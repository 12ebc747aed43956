"""The moves that the game makes by itself: auto-play and auto-finish."""

from collections.abc import Callable

from games.rules.board import HOME, Board
from games.rules.cards import DECK, IS_RED, RANK, SUIT, SUITS, Card
from games.rules.moves import Step, apply

# Microsoft's rule: the least foundation heights, by suit, at which no card can need this one.
SAFE_WHEN: dict[Card, dict[int, int]] = {
    card: {
        suit: RANK[card] - 1
        for suit, letter in enumerate(SUITS)
        if RANK[card] > 2 and IS_RED["A" + letter] != IS_RED[card]
    }
    for card in DECK
}


def is_safe(board: Board, card: Card) -> bool:
    return all(board.foundations[suit] >= height for suit, height in SAFE_WHEN[card].items())


def auto_play(board: Board) -> list[Step]:
    """Every card that can safely go home, in the order in which they go."""
    return _send_home(board, is_safe)


def auto_finish(board: Board) -> list[Step]:
    """The rest of the game if foundation moves alone win it, else nothing."""
    return _send_home(board, lambda board, card: True) if foundation_moves_win(board) else []


def _send_home(board: Board, wanted: Callable[[Board, Card], bool]) -> list[Step]:
    """Lowest rank first, so that the foundations rise together."""
    steps = []
    while ready := [
        (RANK[card], pile)
        for pile, card in board.exposed()
        if board.is_next_home(card) and wanted(board, card)
    ]:
        steps.append(Step(min(ready)[1] + HOME))
        board = apply(board, steps[-1])
    return steps


def foundation_moves_win(board: Board) -> bool:
    """Asked after every move, so it peels the piles in place and builds no boards."""
    heights = list(board.foundations)
    piles = [*board.columns, *((card,) for card in board.cells if card)]
    progress = True
    while progress:
        progress = False
        for index, pile in enumerate(piles):
            while pile and heights[SUIT[pile[-1]]] == RANK[pile[-1]] - 1:
                heights[SUIT[pile[-1]]] += 1
                pile = piles[index] = pile[:-1]
                progress = True
    return not any(piles)
