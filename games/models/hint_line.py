"""The cache of winning lines that hints are taken from."""

from django.db import models

from games.models.game import Game


class HintLine(models.Model):
    """The winning line that Curio is following in a game, stored so that processes share it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    plan = models.TextField(help_text="JSON")

    def __str__(self) -> str:
        return f"hint line of {self.game_id}"
