"""Winning lines, as a player would send them."""

from functools import cache

from tests.support import fc_solve
from tests.support.table import Table


@cache
def moves_by_hand(number: int) -> list[str]:
    """Up to the move after which the game finishes itself."""
    table, moves = Table(number), []
    for move in fc_solve.solution(number):
        if not table.state.outcome:
            table.play(move)
            moves.append(move)
    return moves
