"""The puzzles, who has been dealt which, and the results and skills that are derived from that."""

import msgspec
from django.conf import settings
from django.db import models

from games.domain.judging import Estimate
from games.models import Game
from training.puzzles.glicko import puzzle_at
from training.puzzles.puzzle import Puzzle


class StoredPuzzle(models.Model):
    """A shipped puzzle, or one that was cut from its `owner`'s lost game.

    The fields from `rating` to `last_tried_at` are derived from its rated tries.
    """

    id = models.CharField(primary_key=True, max_length=32)
    theme = models.CharField(max_length=24)
    data = models.TextField(help_text="A `Puzzle`, as JSON")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    source_game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    is_withdrawn = models.BooleanField(default=False)
    first_rating = models.PositiveSmallIntegerField()
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    tries = models.PositiveIntegerField(default=0)
    last_tried_at = models.DateTimeField(null=True)
    is_stale = models.BooleanField(default=False, help_text="Its tries have changed since")

    class Meta:
        verbose_name = "puzzle"
        indexes = (
            models.Index(fields=["owner", "rating"], name="puzzles_by_rating"),
            models.Index(fields=["id"], condition=models.Q(is_stale=True), name="stale_puzzles"),
        )

    def __str__(self) -> str:
        return f"puzzle {self.id}"

    @classmethod
    def of(cls, puzzle: Puzzle, **others: object) -> "StoredPuzzle":
        """An unsaved row for a puzzle that nobody has tried."""
        start = puzzle_at(puzzle.rating)
        return cls(
            id=puzzle.id,
            theme=puzzle.theme,
            data=msgspec.json.encode(puzzle).decode(),
            first_rating=puzzle.rating,
            rating=start.value,
            deviation=start.deviation,
            volatility=start.volatility,
            **others,
        )

    @property
    def puzzle(self) -> Puzzle:
        return msgspec.json.decode(self.data, type=Puzzle)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.rating, self.deviation, self.volatility)


class PuzzleGame(models.Model):
    """One try at a puzzle. The row outlives its game until the player's deletion reaches it."""

    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="puzzle_game")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    puzzle = models.ForeignKey(StoredPuzzle, models.CASCADE, related_name="games")
    counts = models.BooleanField(help_text="It is a step of the player's skill")

    class Meta:
        indexes = (
            models.Index(fields=["player", "counts", "id"], name="puzzle_games_in_order"),
            models.Index(fields=["player", "puzzle"], name="puzzles_seen"),
        )

    def __str__(self) -> str:
        return f"{self.player} at {self.puzzle_id}"


class PuzzleOutcome(models.Model):
    """How a rated try ended, and the player's skill before and after it."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, related_name="puzzle_outcome"
    )
    puzzle = models.CharField(max_length=32)
    solved = models.BooleanField()
    finished_at = models.DateTimeField()
    skill_before = models.FloatField()
    deviation_before = models.FloatField()
    skill = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()

    class Meta:
        indexes = (models.Index(fields=["puzzle", "finished_at"], name="tries_at_a_puzzle"),)

    def __str__(self) -> str:
        return f"{self.puzzle}, {'solved' if self.solved else 'failed'}"


class SettledSkill(models.Model):
    """An account's row on the leaderboard of skills."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    skill = models.FloatField()
    deviation = models.FloatField()
    puzzles = models.PositiveIntegerField()

    class Meta:
        indexes = (models.Index(fields=["-skill", "player"], name="skills_in_order"),)

    def __str__(self) -> str:
        return f"{self.player} at {self.skill:.0f}"
