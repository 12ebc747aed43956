"""How hard a player's next puzzle should be."""

from random import Random

# Puzzles are a little easier than the player, who then solves about six in ten.
EASIER_BY = 70
SPREAD = 80


def rating_wanted(skill: float, chance: Random) -> float:
    """The player is dealt the puzzle nearest to this rating that they have not seen."""
    return chance.gauss(skill - EASIER_BY, SPREAD)
