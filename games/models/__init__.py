"""The tables of the `games` app."""

from games.models.chore import Chore
from games.models.ended_game import EndedGame
from games.models.game import Game, StoredEvent
from games.models.help import Help
from games.models.hint_line import HintLine
from games.models.review import Review
from games.models.summary import GameSummary

__all__ = [
    "Chore",
    "EndedGame",
    "Game",
    "GameSummary",
    "Help",
    "HintLine",
    "Review",
    "StoredEvent",
]
