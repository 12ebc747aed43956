"""The cache of what the solver found in finished games, which is also the queue of them."""

from django.db import models

from games.models import Game
from games.models.claimable import Claimable


class Study(Claimable):
    """The findings on one game. It has no player, so it follows the game to a new owner."""

    class Ending(models.TextChoices):
        WAITING = "waiting"  # for the worker
        PUT_OFF = "put_off"  # because its deal is sealed, or its player is attempting it
        WON = "won"
        MISTAKE = "mistake"
        GAVE_UP = "gave_up"  # while it could still be won
        UNWINNABLE = "unwinnable"
        UNDECIDED = "undecided"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="study")
    ending = models.CharField(max_length=12, choices=Ending, default=Ending.WAITING)
    place = models.PositiveIntegerField(default=0, help_text="In the queue. The lowest goes first.")
    asked_at = models.DateTimeField()
    rating = models.FloatField(null=True, help_text="Of a winnable deal with four cells")
    hinted = models.BooleanField(default=False)
    over_par = models.IntegerField(null=True, help_text="Of a win")
    fatal_move = models.PositiveIntegerField(null=True, help_text="Counted from 1 along the line")
    theme = models.CharField(max_length=24, blank=True, help_text="Of the fatal move")
    batch = models.CharField(max_length=12, blank=True, help_text="The losses it is counted with")

    class Meta:
        indexes = (
            models.Index(
                fields=["claimed_until", "place"],
                condition=models.Q(ending="waiting"),
                name="to_study",
            ),
        )

    def __str__(self) -> str:
        return f"study of {self.game_id}"
