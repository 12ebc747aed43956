"""Adds the day of a past daily to the summaries. No earlier game has one."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_games_begun_offline"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesummary",
            name="daily",
            field=models.DateField(
                help_text="The day, if it is a past daily played later", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                condition=models.Q(("daily__isnull", False)),
                fields=["owner", "daily", "difficulty", "outcome"],
                name="past_dailies",
            ),
        ),
    ]
