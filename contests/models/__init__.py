from contests.models.contest import Contest, Entry, SealMark
from contests.models.ladder import LadderStanding, Rung, SpareDeal

__all__ = ["Contest", "Entry", "LadderStanding", "Rung", "SealMark", "SpareDeal"]
