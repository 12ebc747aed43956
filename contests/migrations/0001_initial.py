"""Takes over tables that `games` made. Nothing in the database changes."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0006_models_move_to_their_apps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    state_operations = [
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_game_id,
                        editable=False,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("daily", "Daily"),
                            ("friend", "Friend"),
                            ("portal", "Portal"),
                            ("race", "Race"),
                        ],
                        max_length=8,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=80)),
                ("difficulty", models.CharField(max_length=16)),
                ("deal", models.BigIntegerField()),
                ("deal_was_chosen", models.BooleanField(default=False)),
                (
                    "opens_at",
                    models.DateTimeField(help_text="Empty while a race is in its lobby", null=True),
                ),
                ("closes_at", models.DateTimeField()),
                (
                    "closed_early",
                    models.BooleanField(
                        default=False, help_text="By its host, with no hour's grace"
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Rises when a race's entries change, which tells every process",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="contests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="contests.contest",
                    ),
                ),
            ],
            options={
                "db_table": "games_contest",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stands",
                    models.BooleanField(
                        default=True,
                        help_text="False for the later of two that signing in brought together",
                    ),
                ),
                ("is_ready", models.BooleanField(default=False)),
                ("nickname", models.CharField(blank=True, help_text="A guest's", max_length=24)),
                (
                    "reference",
                    models.CharField(
                        blank=True, help_text="A portal's name for them", max_length=100
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="contests.contest",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        help_text="Empty before a race",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entry",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "db_table": "games_entry",
            },
        ),
        migrations.CreateModel(
            name="SealMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.BigIntegerField(help_text="From `games.rules.kinship.marks`")),
                ("deal", models.BigIntegerField()),
                (
                    "until",
                    models.DateTimeField(
                        db_index=True, help_text="The contest is surely over by then"
                    ),
                ),
            ],
            options={
                "db_table": "games_sealmark",
                "constraints": [
                    models.UniqueConstraint(fields=("mark", "deal"), name="deals_with_a_mark")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["kind", "opens_at"], name="latest_of_a_kind"),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["deal", "closes_at"], name="contests_of_a_deal"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("stands", True)),
                fields=("contest", "player"),
                name="one_attempt",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reference", ""), _negated=True),
                fields=("contest", "reference"),
                name="one_attempt_a_reference",
            ),
        ),
    ]
    operations = [migrations.SeparateDatabaseAndState(state_operations=state_operations)]
