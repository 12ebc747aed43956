"""Copies each game's owner to its result.

The next migration makes it required. PostgreSQL cannot do both in one transaction.
"""

from django.conf import settings
from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def copy_owners(apps, schema_editor):
    game = apps.get_model("games", "Game").objects.filter(pk=OuterRef("game"))
    results = apps.get_model("leaderboard", "Result")._base_manager
    results.update(owner=Subquery(game.values("owner")))


class Migration(migrations.Migration):
    dependencies = (
        ("leaderboard", "0005_cards_home"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    )

    operations = (
        migrations.RemoveIndex(model_name="result", name="results_of_a_contest"),
        migrations.AddField(
            model_name="result",
            name="owner",
            field=models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                related_name="+",
                db_index=False,
                null=True,
            ),
        ),
        migrations.RunPython(copy_owners, migrations.RunPython.noop),
    )
