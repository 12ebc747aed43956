from django.db import models


class Claimable(models.Model):
    """A row that may stand for background work. A claim lapses, so a dead worker loses nothing."""

    claimed_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True
