"""The references that a portal has said may enter."""

from django.db import models

from contests.models.contest import Contest
from contests.models.tournaments import Tournament


class Ticket(models.Model):
    """One reference. A contest or a tournament that has tickets takes no entrant without one."""

    contest = models.ForeignKey(
        Contest, models.CASCADE, null=True, related_name="tickets", db_index=False
    )
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="tickets", db_index=False
    )
    reference = models.CharField(max_length=100)
    # It outlasts the entrant, who could otherwise delete their account and begin again.
    is_used = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["contest", "reference"], name="contest_ticket"),
            models.UniqueConstraint(fields=["tournament", "reference"], name="tournament_ticket"),
        )

    def __str__(self) -> str:
        return f"ticket to {self.contest_id or self.tournament_id}"
