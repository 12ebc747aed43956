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
