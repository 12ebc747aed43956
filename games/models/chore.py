"""The queue of long jobs on players, which `games.jobs.chores` works through."""

from django.conf import settings
from django.db import models

from games.models.claimable import Claimable


class Chore(Claimable):
    """An unfinished job on all of one player's games. It is done in short transactions."""

    class Kind(models.TextChoices):
        REGRADE = "regrade"
        REMOVE = "remove"

    kind = models.CharField(max_length=8, choices=Kind)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    heir = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who gets a removed player's games. Without one, they are deleted.",
    )

    def __str__(self) -> str:
        return f"{self.kind} {self.player_id}"
