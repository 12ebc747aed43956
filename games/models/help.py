"""The record of the help that players have had, which decides whether a win is clean."""

from django.conf import settings
from django.db import models


class Help(models.Model):
    """When a player first had help on a layout. Their later wins on it are not clean."""

    # This value of `watched` marks a hint that a device gave, whose time is the device's.
    ON_DEVICE = "device"

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="help", db_index=False
    )
    layout = models.BigIntegerField(help_text="The fingerprint of the opening board")
    watched = models.CharField(max_length=12, blank=True, help_text="The game, if it was watching")
    at = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player", "layout", "watched"], name="first_help_only"),
        )

    def __str__(self) -> str:
        return f"help for {self.player}"
