"""Adds the index that finds a player's open games without reading their finished ones."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("games", "0010_latest_games_of_a_player"),)

    operations = (
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                fields=["owner", "outcome"], condition=models.Q(outcome=""), name="open_games"
            ),
        ),
    )
