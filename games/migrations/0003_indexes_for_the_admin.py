from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_immutable_events"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="gamesummary",
            name="deal",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(fields=["started_at", "game"], name="latest_games"),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=["deal", "owner", "started_at", "difficulty", "outcome", "counts", "origin"],
                name="tries_at_a_deal",
            ),
        ),
    ]
