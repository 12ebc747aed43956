from games.models.chore import Chore
from games.models.collection import Collection, CollectionEntry
from games.models.contest import Contest, Entry, SealMark
from games.models.feedback import Feedback
from games.models.game import Game, StoredEvent
from games.models.help import Help
from games.models.hint_line import HintLine
from games.models.rated_deal import CandidateSearch, RatedDeal
from games.models.review import Review
from games.models.summary import GameSummary

__all__ = [
    "CandidateSearch",
    "Chore",
    "Collection",
    "CollectionEntry",
    "Contest",
    "Entry",
    "Feedback",
    "Game",
    "GameSummary",
    "Help",
    "HintLine",
    "RatedDeal",
    "Review",
    "SealMark",
    "StoredEvent",
]
