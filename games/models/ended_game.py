"""The queue of ended games that the followers have yet to take in."""

from django.db import models

from games.models.game import Game


class EndedGame(models.Model):
    """A place in the queue. A game's last commit adds it, and `games.store.following` takes it."""

    # There is no constraint, so that deleting a game never waits for the followers.
    game = models.ForeignKey(Game, models.DO_NOTHING, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return f"ended game {self.pk}"
