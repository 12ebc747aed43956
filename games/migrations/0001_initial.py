import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_game_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GameSummary",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("deal", models.BigIntegerField(null=True)),
                ("difficulty", models.CharField(max_length=16)),
                ("started_at", models.DateTimeField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True, help_text="Empty while the game is open", max_length=16
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("type", models.CharField(max_length=24)),
                ("payload_version", models.PositiveSmallIntegerField()),
                ("payload", models.TextField(help_text="JSON")),
                (
                    "at",
                    models.BigIntegerField(
                        help_text="Milliseconds since the epoch, by the server's clock"
                    ),
                ),
                ("command_id", models.CharField(max_length=64, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="events",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "db_table": "games_event",
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seq"), name="one_event_a_place"),
                    models.UniqueConstraint(
                        fields=("game", "command_id"), name="one_event_a_command"
                    ),
                ],
            },
        ),
    ]
