from games.models.game import Game, StoredEvent
from games.models.summary import GameSummary

__all__ = ["Game", "GameSummary", "StoredEvent"]
