from django.db import models

from games.models import Game


class Result(models.Model):
    """Derived: a game that was won, or was abandoned after a move."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    difficulty = models.CharField(max_length=16)
    deal = models.BigIntegerField(null=True)
    won = models.BooleanField()
    moves = models.PositiveIntegerField()
    elapsed_ms = models.PositiveBigIntegerField()
    score = models.PositiveIntegerField(null=True)
    undos = models.PositiveIntegerField()
    hints = models.PositiveIntegerField()
    finished_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"deal {self.deal}, {'won' if self.won else 'lost'}"
