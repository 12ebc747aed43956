"""Adds the studies of finished games. None is made until its player asks."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_latest_games_of_a_player"),
        ("training", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Study",
            fields=[
                ("claimed_until", models.DateTimeField(editable=False, null=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="study",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("put_off", "Put Off"),
                            ("won", "Won"),
                            ("mistake", "Mistake"),
                            ("gave_up", "Gave Up"),
                            ("unwinnable", "Unwinnable"),
                            ("undecided", "Undecided"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                (
                    "place",
                    models.PositiveIntegerField(
                        default=0, help_text="In the queue. The lowest goes first."
                    ),
                ),
                ("asked_at", models.DateTimeField()),
                (
                    "rating",
                    models.FloatField(help_text="Of a winnable deal with four cells", null=True),
                ),
                ("hinted", models.BooleanField(default=False)),
                ("over_par", models.IntegerField(help_text="Of a win", null=True)),
                (
                    "fatal_move",
                    models.PositiveIntegerField(
                        help_text="Counted from 1 along the line", null=True
                    ),
                ),
                (
                    "theme",
                    models.CharField(blank=True, help_text="Of the fatal move", max_length=24),
                ),
                (
                    "batch",
                    models.CharField(
                        blank=True, help_text="The losses it is counted with", max_length=12
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("ending", "waiting")),
                        fields=["claimed_until", "place"],
                        name="to_study",
                    )
                ],
            },
        ),
    ]
