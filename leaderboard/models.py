"""The tables of results and best wins, which are derived, and of moderators' decisions."""

from django.conf import settings
from django.db import models

from games.models import Game


class SoloResults(models.Manager["Result"]):
    def get_queryset(self) -> models.QuerySet["Result"]:
        return super().get_queryset().filter(contest="")


class Result(models.Model):
    """How a game ended: a solo win, a solo game abandoned after a move, or a contest attempt."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    # This repeats the game's owner, so that one index holds all of a player's results.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    difficulty = models.CharField(max_length=16)
    deal = models.BigIntegerField(null=True)
    won = models.BooleanField()
    moves = models.PositiveIntegerField()
    elapsed_ms = models.PositiveBigIntegerField()
    score = models.PositiveIntegerField(null=True)
    undos = models.PositiveIntegerField()
    hints = models.PositiveIntegerField()
    finished_at = models.DateTimeField()
    too_fast = models.BooleanField(help_text="Held off the boards until a moderator releases it")
    contest = models.CharField(max_length=32, blank=True)
    forced = models.CharField(max_length=16, blank=True)
    cards_home = models.PositiveSmallIntegerField(null=True, help_text="Set only in a contest")
    uploaded_at = models.DateTimeField(
        null=True, help_text="Set only if it was begun offline: when the server heard of a win"
    )

    with_contests = models.Manager()
    # `objects` leaves contests out, since they count towards no record and no leaderboard.
    objects = SoloResults()

    class Meta:
        indexes = (
            # The first two have every column that records and standings add up or filter by.
            models.Index(
                fields=[
                    *("owner", "contest", "difficulty", "finished_at", "game", "won", "deal"),
                    *("moves", "elapsed_ms", "score", "hints", "undos", "too_fast", "uploaded_at"),
                ],
                name="results_of_a_player",
            ),
            models.Index(
                fields=[
                    *("contest", "moves", "elapsed_ms", "won", "cards_home"),
                    *("owner", "game", "too_fast", "uploaded_at"),
                ],
                condition=models.Q(contest__gt=""),
                name="results_of_a_contest",
            ),
            models.Index(
                fields=["finished_at"], condition=models.Q(too_fast=True), name="too_fast"
            ),
            models.Index(fields=["finished_at"], name="latest_results"),
        )

    def __str__(self) -> str:
        return f"deal {self.deal}, {'won' if self.won else 'lost'}"


class BestWin(models.Model):
    """A player's best win on one leaderboard, under at least one of its three filters."""

    board = models.CharField(max_length=48)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    # There is no constraint, so that `rebuild` can replace a result that this row points to.
    result = models.ForeignKey(
        Result, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    key = models.BigIntegerField(help_text="The two figures that the board ranks by. Lowest wins.")
    finished_at = models.DateTimeField()
    grade = models.PositiveSmallIntegerField(help_text="0 with help, 1 clean, 2 a clean first try")
    expires_at = models.DateTimeField(null=True, help_text="The end of the board's day or week")
    best_of_all = models.BooleanField()
    best_of_clean = models.BooleanField()
    best_of_first = models.BooleanField()

    class Meta:
        db_table = "leaderboard_standing"
        # Each filter has an index in rank order. A page reads from it, and a rank counts along it.
        indexes = tuple(
            models.Index(
                fields=["board", "key", "finished_at", "player"],
                condition=models.Q(**{f"best_of_{wins}": True}),
                name=f"order_of_{wins}",
            )
            for wins in ("all", "clean", "first")
        )
        constraints = (
            models.UniqueConstraint(fields=["player", "board", "result"], name="once_on_a_board"),
        )

    def __str__(self) -> str:
        return f"{self.player} on {self.board}"


class Tally(models.Model):
    """How many best wins a leaderboard has in one band of keys. Triggers keep it up to date.

    A rank adds up the bands that are ahead, instead of counting every player who is ahead.
    """

    board = models.CharField(max_length=48)
    band = models.BigIntegerField(help_text="The key without its lowest 32 bits")
    best_of_all = models.IntegerField()
    best_of_clean = models.IntegerField()
    best_of_first = models.IntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["board", "band"], name="one_tally_a_band"),)

    def __str__(self) -> str:
        return f"band {self.band} of {self.board}"


class Decision(models.Model):
    """The base of rulings and bans: which moderator decided, and when."""

    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True


class Ruling(Decision):
    """A moderator's decision to release or strike one win."""

    class Verdict(models.TextChoices):
        RELEASED = "released"
        STRUCK = "struck"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="ruling")
    verdict = models.CharField(max_length=16, choices=Verdict)

    def __str__(self) -> str:
        return f"{self.game_id} {self.verdict}"


class Ban(Decision):
    """A moderator's decision to keep a player off every leaderboard. The player may still play."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ban"
    )
    reason = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"ban of {self.player}"
