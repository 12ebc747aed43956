"""Adds the index that finds the latest games of a player."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_past_dailies"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(fields=["owner", "started_at", "game"], name="latest_of_a_player"),
        ),
    ]
