"""The table of stored answers, with which a repeated request is answered again."""

from django.db import models


class Receipt(models.Model):
    """The answer to a request that made something, kept in case the request comes again."""

    id = models.CharField(primary_key=True, max_length=64)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty while the request runs.")
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"receipt kept until {self.until}"
