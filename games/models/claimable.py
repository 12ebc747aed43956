"""The base of the tables whose rows are jobs for the worker."""

from django.db import models


class Claimable(models.Model):
    """A row that a worker claims while it works. Claims expire, so a crash loses no job."""

    claimed_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True
