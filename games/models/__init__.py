from games.models.game import Game, StoredEvent
from games.models.hint_line import HintLine
from games.models.summary import GameSummary

__all__ = ["Game", "GameSummary", "HintLine", "StoredEvent"]
