import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_reviews")]
    operations = [
        migrations.RemoveConstraint("help", "first_help_only"),
        migrations.AddField(
            "help",
            "watched",
            models.CharField(
                max_length=12, blank=True, default="", help_text="The game, if it was watching"
            ),
            preserve_default=False,
        ),
        migrations.AddConstraint(
            "help",
            models.UniqueConstraint(fields=["player", "layout", "watched"], name="first_help_only"),
        ),
        migrations.AddField(
            "gamesummary",
            "owner",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                django.db.models.deletion.CASCADE,
                related_name="+",
                db_index=False,
                default=1,
            ),
            preserve_default=False,
        ),
        migrations.AddIndex(
            "gamesummary",
            models.Index(fields=["owner", "layout", "started_at"], name="tries_of_a_player"),
        ),
    ]
