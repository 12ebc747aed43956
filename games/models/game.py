"""Games and their events, from which the other tables about games are derived."""

from django.conf import settings
from django.db import models
from django.utils.crypto import get_random_string


def new_game_id() -> str:
    return get_random_string(12)


class Game(models.Model):
    """A game and its owner. Deleting it deletes its events, and nothing else can."""

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")

    def __str__(self) -> str:
        return self.id


class StoredEvent(models.Model):
    """One event of a game. Only `games.store.append` adds rows, and triggers refuse changes."""

    game = models.ForeignKey(Game, models.DO_NOTHING, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=24)
    payload_version = models.PositiveSmallIntegerField()
    payload = models.TextField(help_text="JSON")
    at = models.BigIntegerField(help_text="Milliseconds since the epoch, by the server's clock")
    command_id = models.CharField(max_length=64, null=True)  # noqa: DJ001 (nulls never collide)

    class Meta:
        db_table = "games_event"
        verbose_name = "event"
        constraints = (
            models.UniqueConstraint(fields=["game", "seq"], name="one_event_a_place"),
            models.UniqueConstraint(fields=["game", "command_id"], name="one_event_a_command"),
        )

    def __str__(self) -> str:
        return f"{self.game_id} {self.seq} {self.type}"
