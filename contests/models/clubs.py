"""Clubs and their members."""

import secrets

from django.conf import settings
from django.db import models

from games.models.game import new_game_id


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


class Club(models.Model):
    """A group whose page and tournaments are for its members only."""

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    name = models.CharField(max_length=80)
    invitation = models.CharField(max_length=32, default=new_invitation)
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    nickname = models.CharField(max_length=24, blank=True, help_text="A guest's")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["club", "player"], name="once_in_a_club"),)

    def __str__(self) -> str:
        return f"{self.player} in {self.club_id}"


class Weekly(models.Model):
    """A club's standing order for a tournament each week, at one local time."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="weekly")
    weekday = models.PositiveSmallIntegerField(help_text="0 is Monday")
    time = models.TimeField()
    zone = models.CharField(max_length=64)
    minutes = models.PositiveIntegerField(help_text="How long each tournament is open")
    difficulty = models.CharField(max_length=16)
    deals = models.PositiveSmallIntegerField()
    rank_by = models.CharField(max_length=8)
    undo = models.BooleanField()
    due_at = models.DateTimeField(db_index=True, help_text="When to schedule the next tournament")
    latest = models.ForeignKey("Tournament", models.SET_NULL, null=True, related_name="+")
    previous = models.ForeignKey("Tournament", models.SET_NULL, null=True, related_name="+")
    idle_weeks = models.PositiveSmallIntegerField(
        default=0, help_text="Tournaments in a row that nobody played"
    )

    def __str__(self) -> str:
        return f"weekly tournament of {self.club_id}"


class Scoresheet(models.Model):
    """The season's points from one closed tournament. It is derived, and safe to delete."""

    tournament = models.OneToOneField(
        "Tournament", models.CASCADE, primary_key=True, related_name="+"
    )
    stamp = models.CharField(max_length=200, help_text="Changes whenever the standings could")
    scores = models.JSONField(help_text="A player's id, rank and points, for each who played")

    def __str__(self) -> str:
        return f"scoresheet of {self.tournament_id}"
