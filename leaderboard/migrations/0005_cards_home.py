"""Counts the cards home in each stored attempt. None had undo, so every move home still stands."""

from django.db import migrations, models
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce


def count_cards_home(apps, schema_editor):
    attempts = apps.get_model("leaderboard", "Result")._base_manager.filter(contest__gt="")
    attempts = attempts.exclude(contest="ladder")
    moves_home = apps.get_model("games", "StoredEvent").objects.filter(
        game=OuterRef("game"), type="moved", payload__regex=r'"move": ?"[1-8a-d]h"'
    )
    counted = Subquery(moves_home.values("game").annotate(count=Count("*")).values("count"))
    attempts.filter(won=True).update(cards_home=52)
    attempts.filter(won=False).update(cards_home=Coalesce(counted, 0))


class Migration(migrations.Migration):
    dependencies = (("leaderboard", "0004_games_begun_offline"),)

    operations = (
        migrations.AddField(
            model_name="result",
            name="cards_home",
            field=models.PositiveSmallIntegerField(help_text="Set only in a contest", null=True),
        ),
        migrations.RunPython(count_cards_home, migrations.RunPython.noop),
    )
