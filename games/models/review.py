"""The cache of games' reviews, which is also the queue of reviews to work out."""

from django.db import models

from games.models.claimable import Claimable
from games.models.game import Game


class Review(Claimable):
    """The review of one line of a game. A row without findings is a request to the worker."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    line = models.TextField(help_text="The moves that it is of")
    place = models.PositiveIntegerField(default=0, help_text="In the queue. The lowest goes first.")
    progress = models.FloatField(default=0)
    findings = models.TextField(blank=True, help_text="JSON, once it is done")

    class Meta:
        indexes = (
            models.Index(
                fields=["claimed_until"], condition=models.Q(findings=""), name="to_review"
            ),
        )

    def __str__(self) -> str:
        return f"review of {self.game_id}"
