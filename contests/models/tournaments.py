"""Tournaments and their entrants. Each deal is a `Contest`, with an `Entry` for each attempt."""

from typing import Literal, TypeAlias

from django.conf import settings
from django.db import models
from django.utils import timezone

from contests.models.clubs import Club
from games.models.game import new_game_id

TournamentStatus: TypeAlias = Literal["scheduled", "open", "closed"]


class Tournament(models.Model):
    """Sealed deals, played in order between a start and a close."""

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    title = models.CharField(max_length=80, blank=True)
    difficulty = models.CharField(max_length=16)
    deals = models.PositiveSmallIntegerField()
    rank_by = models.CharField(max_length=8, choices=[("moves", "Moves"), ("time", "Time")])
    undo = models.BooleanField()
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments"
    )
    # Deleting the club must never leave its tournaments open to everyone.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    made_at = models.DateTimeField(auto_now_add=True)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    planned_length = models.DurationField(help_text="From the start to the close, as first set")
    closed_early = models.BooleanField(default=False)
    again = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    wanted = models.PositiveSmallIntegerField(
        null=True, db_index=True, help_text="The worker draws the deals up to this one"
    )

    def __str__(self) -> str:
        return self.title or f"tournament {self.id}"

    @property
    def status(self) -> TournamentStatus:
        now = timezone.now()
        return (
            "closed" if now >= self.closes_at else "open" if now >= self.opens_at else "scheduled"
        )


class Entrant(models.Model):
    """One player's part in a tournament. The row of a removed one stays, to keep them out."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    nickname = models.CharField(max_length=24, blank=True, help_text="A guest's")
    reference = models.CharField(max_length=100, blank=True, help_text="A portal's name for them")
    is_removed = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["tournament", "player"], name="once_in_a_tournament"),
            models.UniqueConstraint(
                fields=["tournament", "reference"],
                condition=~models.Q(reference=""),
                name="one_entrant_a_reference",
            ),
        )

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament_id}"
