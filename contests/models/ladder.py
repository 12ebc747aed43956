"""The ladder's games, the standings that are derived from them, and its stock of deals."""

from django.conf import settings
from django.db import models

from games.models.game import Game

# For each of the ladder's boards, the fields of `LadderStanding` that rank it.
ORDERS = {
    "streak": ("-streak", "-best", "best_at", "player"),
    "best": ("-best", "best_at", "player"),
}


class Rung(models.Model):
    """One ladder game, and its place in a climb: a run of games that ends with a loss."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="rung")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    cells = models.PositiveSmallIntegerField()
    deal = models.BigIntegerField(db_index=True)
    climb = models.CharField(max_length=12, help_text="The id of the climb's first game")
    number = models.PositiveIntegerField(help_text="1 for the climb's first game")
    previous = models.CharField(max_length=12, blank=True, help_text="The game dealt before it")
    is_latest = models.BooleanField(default=True, help_text="The next game follows this one")
    cut_short = models.BooleanField(
        default=False, help_text="Its climb ended here, because signing in brought a longer one"
    )
    to_be_ended = models.BooleanField(default=False, help_text="Cut short, and perhaps still open")

    class Meta:
        indexes = (
            models.Index(fields=["player", "cells", "id"], name="rungs_of_a_player"),
            models.Index(
                fields=["game"], condition=models.Q(to_be_ended=True), name="rungs_to_end"
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["climb", "number"], name="one_game_a_rung"),
            models.UniqueConstraint(
                fields=["player", "cells"], condition=models.Q(is_latest=True), name="one_climb"
            ),
        )

    def __str__(self) -> str:
        return f"rung {self.number} of {self.climb}"


class LadderStanding(models.Model):
    """An account's figures on one ladder. The boards show those with a best of at least one."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    cells = models.PositiveSmallIntegerField()
    streak = models.PositiveIntegerField()
    held = models.PositiveIntegerField(help_text="The climb's wins that wait for a moderator")
    climb = models.CharField(max_length=12, blank=True)
    best = models.PositiveIntegerField()
    best_at = models.DateTimeField(null=True)
    best_climb = models.CharField(max_length=12, blank=True)
    last_game = models.CharField(max_length=12, blank=True, help_text="The last one counted")

    class Meta:
        indexes = tuple(
            models.Index(fields=["cells", *order, "id"], name=f"ladder_by_{by}")
            for by, order in ORDERS.items()
        )
        constraints = (
            models.UniqueConstraint(fields=["player", "cells"], name="once_on_a_ladder"),
        )

    def __str__(self) -> str:
        return f"{self.player} with {self.cells} cells"


class SpareDeal(models.Model):
    """A place for one winnable deal that nobody has seen. The worker fills the empty ones."""

    cells = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    deal = models.BigIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["cells", "slot"], name="one_deal_a_slot"),)

    def __str__(self) -> str:
        return f"slot {self.slot} for {self.cells} cells"
