from contests.models.clubs import Club, Membership, Scoresheet, Weekly
from contests.models.contest import Contest, Entry, SealMark
from contests.models.ladder import LadderStanding, Rung, SpareDeal
from contests.models.tickets import Ticket
from contests.models.tournaments import Entrant, Tournament

__all__ = [
    "Club",
    "Contest",
    "Entrant",
    "Entry",
    "LadderStanding",
    "Membership",
    "Rung",
    "Scoresheet",
    "SealMark",
    "SpareDeal",
    "Ticket",
    "Tournament",
    "Weekly",
]
