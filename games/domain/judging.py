"""Judges a puzzle's positions from verdicts that were all proved when the puzzle was made."""

from functools import reduce
from typing import Literal, TypeAlias

from msgspec import Struct

from games.rules.automatic import auto_play
from games.rules.board import Board
from games.rules.moves import apply

PuzzleResult: TypeAlias = Literal["solved", "failed"]

# Two of one puzzle's positions share a key less than once in a hundred million puzzles.
KEY_BITS = 40


def position_key(board: Board) -> int:
    """Names a position, after its safe cards have gone home. They never change its verdict."""
    return reduce(apply, auto_play(board), board).fingerprint() % (1 << KEY_BITS)


class Judgements(Struct, frozen=True):
    """The keys of a puzzle's positions. Any other that a move can reach is past the danger."""

    undecided: tuple[int, ...]
    lost: tuple[int, ...]

    def result_at(self, board: Board) -> PuzzleResult | None:
        key = position_key(board)
        if key in self.lost:
            return "failed"
        return None if key in self.undecided else "solved"


class Estimate(Struct, frozen=True):
    """A player's skill or a puzzle's rating, on the Glicko scale."""

    value: float
    deviation: float
    volatility: float


class PuzzleTerms(Struct, frozen=True):
    """What makes a game a puzzle. Only a rated try has the player's `skill`.

    Both estimates are those of the moment of dealing. So a player's skill follows from their own
    games alone, and a puzzle's rating from its own tries.
    """

    id: str
    rating: Estimate
    skill: Estimate | None
    judgements: Judgements
