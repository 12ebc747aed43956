from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A player. A guest has no password, and is known only by a cookie or a token."""

    is_guest = models.BooleanField(default=False)
    private_games = models.BooleanField(default=False)
    preferences = models.JSONField(default=dict, blank=True)


class Token(models.Model):
    """An API token. Only its hash is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"token of {self.user}"


class AccessChange(models.Model):
    """A notice to every server process: check again the sockets that concern this player."""

    player_id = models.BigIntegerField()  # not a key, since it outlives a deleted player
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"access change of player {self.player_id}"
