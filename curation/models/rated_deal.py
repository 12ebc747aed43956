"""What is known of each deal, and the searches for more."""

from django.conf import settings
from django.db import models

from games.models.claimable import Claimable


class RatedDeal(Claimable):
    """What is known of a deal with four cells. A new row is a request to the worker to find out."""

    class Verdict(models.TextChoices):
        WAITING = "waiting", "Not verified yet"
        SOLVED = "solved", "Winnable"
        UNSOLVABLE = "unsolvable", "Unwinnable"
        UNKNOWN = "unknown", "No win found"

    number = models.BigIntegerField(primary_key=True)
    verdict = models.CharField(
        max_length=16, choices=Verdict, default=Verdict.WAITING, db_index=True
    )
    rating = models.FloatField(null=True)
    parts = models.JSONField(default=dict, help_text="The measurements behind the rating")
    par = models.PositiveSmallIntegerField(null=True)
    line = models.TextField(blank=True, help_text="A win in par moves")

    class Meta:
        db_table = "games_rateddeal"
        verbose_name = "deal"

    def __str__(self) -> str:
        return f"#{self.number}"


class CandidateSearch(Claimable):
    """A request to the worker to find deals within a band of ratings."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"
        GAVE_UP = "gave_up"

    lowest_rating = models.FloatField()
    highest_rating = models.FloatField()
    wanted = models.PositiveSmallIntegerField(default=100)
    draft = models.ForeignKey(
        "curation.Collection",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="searches",
        help_text="Each deal that is found is added to this draft.",
    )
    found = models.ManyToManyField(RatedDeal, related_name="searches", editable=False)
    examined = models.PositiveIntegerField(default=0, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING, editable=False)
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "games_candidatesearch"
        verbose_name_plural = "candidate searches"

    def __str__(self) -> str:
        return f"{self.wanted} deals rated {self.lowest_rating:g} to {self.highest_rating:g}"
