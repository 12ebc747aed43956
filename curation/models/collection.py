"""Collections, and the deals in each."""

from django.conf import settings
from django.db import models

from curation.models.rated_deal import RatedDeal
from games.domain.difficulties import RATED


class Collection(models.Model):
    """A list of deals for one rated difficulty. Only a draft may change."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        RETIRED = "retired"

    difficulty = models.CharField(
        max_length=16, choices=[(key, each.label) for key, each in RATED.items()]
    )
    status = models.CharField(max_length=16, choices=Status, default=Status.DRAFT, editable=False)
    version = models.PositiveIntegerField(null=True, editable=False)
    note = models.CharField(max_length=200, blank=True)
    published_at = models.DateTimeField(null=True, editable=False)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    retired_at = models.DateTimeField(null=True, editable=False)
    retired_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        db_table = "games_collection"
        permissions = (("publish_collection", "Can publish and retire collections"),)
        constraints = (
            models.UniqueConstraint(fields=["difficulty", "version"], name="one_of_each_version"),
            models.UniqueConstraint(
                fields=["difficulty"], condition=models.Q(status="published"), name="one_published"
            ),
        )

    def __str__(self) -> str:
        which = f"version {self.version}" if self.version else f"draft {self.pk}"
        return f"{self.get_difficulty_display()}, {which}"


class CollectionEntry(models.Model):
    """One deal's place in a collection. Players meet the deals in the order of `position`."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="entries")
    deal = models.ForeignKey(RatedDeal, models.PROTECT, related_name="entries")
    position = models.PositiveIntegerField()

    class Meta:
        db_table = "games_collectionentry"
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=["collection", "deal"], name="once_in_a_collection"),
        )

    def __str__(self) -> str:
        return f"#{self.deal_id} in {self.collection}"
