import secrets
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Upper

from accounts.names import NAME_RULE, validate_name

NAME_TAKEN = "That name is taken."


class Players(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    """A player. A guest has no password, and is known only by a cookie or a token."""

    username = models.CharField(
        "username",
        max_length=150,
        unique=True,
        validators=[validate_name],
        help_text=NAME_RULE,
        error_messages={"unique": NAME_TAKEN},
    )
    is_guest = models.BooleanField(default=False)
    private_games = models.BooleanField(default=False)
    preferences = models.JSONField(default=dict, blank=True)

    objects: ClassVar[Players] = Players()

    class Meta:
        verbose_name = "user"
        verbose_name_plural = "users"
        constraints = (
            models.UniqueConstraint(
                Upper("username"), name="one_name_in_any_case", violation_error_message=NAME_TAKEN
            ),
        )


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


def new_installation_name() -> str:
    return secrets.token_hex(4)


class Installation(models.Model):
    """The one row that describes this site. A backup carries it to the site's next home."""

    name = models.CharField(max_length=16, default=new_installation_name, help_text="In cookies")
    checked_at = models.DateTimeField(null=True, help_text="Written by `/healthz`, as its test")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1)[0]
