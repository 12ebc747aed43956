"""Requires a result's owner, and adds the indexes that records and standings are read from."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("leaderboard", "0006_owners_of_results"),)

    operations = (
        migrations.AlterField(
            model_name="result",
            name="owner",
            field=models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=[
                    *("owner", "contest", "difficulty", "finished_at", "game", "won", "deal"),
                    *("moves", "elapsed_ms", "score", "hints", "undos", "too_fast", "uploaded_at"),
                ],
                name="results_of_a_player",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=[
                    *("contest", "moves", "elapsed_ms", "won", "cards_home"),
                    *("owner", "game", "too_fast", "uploaded_at"),
                ],
                condition=models.Q(contest__gt=""),
                name="results_of_a_contest",
            ),
        ),
    )
