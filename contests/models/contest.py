"""The contests, their entries, and the marks of sealed deals. The attempts are ordinary games.

The tables keep the names that they were first released with, which begin with `games_`.
"""

from django.conf import settings
from django.db import models

from contests.kinds import KINDS, Kind
from contests.models.tournaments import Tournament
from games.models.game import Game, new_game_id


class Contest(models.Model):
    """One deal, played once by each entrant. `traits` says what is special about its kind."""

    id = models.CharField(primary_key=True, max_length=32, default=new_game_id, editable=False)
    kind = models.CharField(max_length=16, choices=[(key, key.title()) for key in KINDS])
    title = models.CharField(max_length=80, blank=True)
    difficulty = models.CharField(max_length=16)
    deal = models.BigIntegerField()
    deal_was_chosen = models.BooleanField(default=False)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="contests"
    )
    opens_at = models.DateTimeField(null=True, help_text="Empty while a race is in its lobby")
    closes_at = models.DateTimeField()
    closed_early = models.BooleanField(default=False, help_text="By its host, with no hour's grace")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="rounds")
    position = models.PositiveSmallIntegerField(null=True, help_text="In its tournament, from 1")
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises when a race's entries change, which tells every process"
    )

    class Meta:
        db_table = "games_contest"
        indexes = (
            models.Index(fields=["kind", "opens_at"], name="latest_of_a_kind"),
            models.Index(fields=["deal", "closes_at"], name="contests_of_a_deal"),
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    @property
    def traits(self) -> Kind:
        return KINDS[self.kind]


class Entry(models.Model):
    """One player's part in a contest. Its game is their attempt."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    game = models.OneToOneField(
        Game, models.CASCADE, null=True, related_name="entry", help_text="Empty before a race"
    )
    stands = models.BooleanField(
        default=True, help_text="False for the later of two that signing in brought together"
    )
    is_ready = models.BooleanField(default=False)
    nickname = models.CharField(max_length=24, blank=True, help_text="A guest's")
    reference = models.CharField(max_length=100, blank=True, help_text="A portal's name for them")

    class Meta:
        db_table = "games_entry"
        verbose_name_plural = "entries"
        indexes = (
            models.Index(
                fields=["contest", "game"], condition=models.Q(stands=False), name="displaced"
            ),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["contest", "player"], condition=models.Q(stands=True), name="one_attempt"
            ),
            # This stops a portal's player from trying again in another browser.
            models.UniqueConstraint(
                fields=["contest", "reference"],
                condition=~models.Q(reference=""),
                name="one_attempt_a_reference",
            ),
        )

    def __str__(self) -> str:
        return f"{self.player} in {self.contest_id}"


class SealMark(models.Model):
    """An index from any position of a sealed deal to its number. `rebuild` can make it again."""

    mark = models.BigIntegerField(help_text="From `games.rules.kinship.marks`")
    deal = models.BigIntegerField()
    until = models.DateTimeField(
        db_index=True, null=True, help_text="The contest is surely over by then"
    )
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="+", help_text="A ladder game has no `until`"
    )

    class Meta:
        db_table = "games_sealmark"
        constraints = (models.UniqueConstraint(fields=["mark", "deal"], name="deals_with_a_mark"),)

    def __str__(self) -> str:
        return f"mark {self.mark}"
