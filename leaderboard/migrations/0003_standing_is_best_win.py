"""Renames a model. Its table keeps its name, so nothing is copied and its triggers stay."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0002_kept_tallies")]
    operations = [
        migrations.AlterModelTable("Standing", "leaderboard_standing"),
        migrations.RenameModel("Standing", "BestWin"),
    ]
