"""Players' answers after a rated game."""

from django.db import models

from games.models.game import Game


class Feedback(models.Model):
    """How hard the player found a rated game."""

    class Answer(models.TextChoices):
        TOO_EASY = "too_easy"
        ABOUT_RIGHT = "about_right"
        TOO_HARD = "too_hard"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="feedback")
    answer = models.CharField(max_length=16, choices=Answer)

    class Meta:
        db_table = "games_feedback"

    def __str__(self) -> str:
        return self.get_answer_display()
