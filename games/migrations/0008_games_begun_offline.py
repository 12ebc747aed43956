from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_queue_of_ended_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="gamesummary",
            name="tries_at_a_deal",
        ),
        migrations.AddField(
            model_name="gamesummary",
            name="uploaded_at",
            field=models.DateTimeField(help_text="Set only if it was begun offline", null=True),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=[
                    "deal",
                    "owner",
                    "started_at",
                    "difficulty",
                    "outcome",
                    "counts",
                    "origin",
                    "uploaded_at",
                ],
                name="tries_at_a_deal",
            ),
        ),
    ]
