"""The derived table that games are listed and searched by."""

from django.conf import settings
from django.db import models

from games.domain.difficulties import DIFFICULTIES
from games.domain.events import ATTEMPTS
from games.models.game import Game


class GameSummary(models.Model):
    """Enough about a game to list and find it without reading its events."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="summary")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    deal = models.BigIntegerField(null=True)
    layout = models.BigIntegerField(help_text="The fingerprint of the opening board")
    difficulty = models.CharField(max_length=16)
    origin = models.CharField(max_length=16, default="solo")
    started_at = models.DateTimeField()
    outcome = models.CharField(max_length=16, blank=True, help_text="Empty while the game is open")
    counts = models.BooleanField(help_text="It was won, or abandoned after a move")
    uploaded_at = models.DateTimeField(null=True, help_text="Set only if it was begun offline")
    daily = models.DateField(null=True, help_text="The day, if it is a past daily played later")

    class Meta:
        indexes = (
            models.Index(fields=["owner", "layout", "started_at"], name="tries_of_a_player"),
            models.Index(fields=["started_at", "game"], name="latest_games"),
            models.Index(fields=["owner", "started_at", "game"], name="latest_of_a_player"),
            # This index has every column that the curators' win rates read.
            models.Index(
                fields=[
                    *("deal", "owner", "started_at", "difficulty"),
                    *("outcome", "counts", "origin", "uploaded_at"),
                ],
                name="tries_at_a_deal",
            ),
            models.Index(
                fields=["owner"],
                condition=models.Q(origin="contest", outcome=""),
                name="open_attempts",
            ),
            models.Index(
                fields=["owner", "outcome"], condition=models.Q(outcome=""), name="open_games"
            ),
            models.Index(
                fields=["owner", "daily", "difficulty", "outcome"],
                condition=models.Q(daily__isnull=False),
                name="past_dailies",
            ),
        )

    def __str__(self) -> str:
        return f"deal {self.deal}, {self.difficulty}"

    @property
    def is_attempt(self) -> bool:
        return self.origin in ATTEMPTS

    @property
    def difficulty_label(self) -> str:
        return DIFFICULTIES[self.difficulty].label
