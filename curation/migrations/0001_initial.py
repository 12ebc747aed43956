"""Takes over tables that `games` made. Nothing in the database changes."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0006_models_move_to_their_apps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    state_operations = [
        migrations.CreateModel(
            name="Feedback",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="feedback",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("too_easy", "Too Easy"),
                            ("about_right", "About Right"),
                            ("too_hard", "Too Hard"),
                        ],
                        max_length=16,
                    ),
                ),
            ],
            options={
                "db_table": "games_feedback",
            },
        ),
        migrations.CreateModel(
            name="RatedDeal",
            fields=[
                ("claimed_until", models.DateTimeField(editable=False, null=True)),
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("waiting", "Not verified yet"),
                            ("solved", "Winnable"),
                            ("unsolvable", "Unwinnable"),
                            ("unknown", "No win found"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("rating", models.FloatField(null=True)),
                (
                    "parts",
                    models.JSONField(default=dict, help_text="The measurements behind the rating"),
                ),
                ("par", models.PositiveSmallIntegerField(null=True)),
                ("line", models.TextField(blank=True, help_text="A win in par moves")),
            ],
            options={
                "verbose_name": "deal",
                "db_table": "games_rateddeal",
            },
        ),
        migrations.CreateModel(
            name="Collection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "difficulty",
                    models.CharField(
                        choices=[
                            ("relaxed", "Relaxed"),
                            ("standard", "Standard"),
                            ("challenge", "Challenge"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("published", "Published"),
                            ("retired", "Retired"),
                        ],
                        default="draft",
                        editable=False,
                        max_length=16,
                    ),
                ),
                ("version", models.PositiveIntegerField(editable=False, null=True)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("published_at", models.DateTimeField(editable=False, null=True)),
                ("retired_at", models.DateTimeField(editable=False, null=True)),
                (
                    "published_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "retired_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "db_table": "games_collection",
                "permissions": (("publish_collection", "Can publish and retire collections"),),
            },
        ),
        migrations.CreateModel(
            name="CollectionEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="curation.collection",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="curation.rateddeal",
                    ),
                ),
            ],
            options={
                "db_table": "games_collectionentry",
                "ordering": ("position",),
            },
        ),
        migrations.CreateModel(
            name="CandidateSearch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("claimed_until", models.DateTimeField(editable=False, null=True)),
                ("lowest_rating", models.FloatField()),
                ("highest_rating", models.FloatField()),
                ("wanted", models.PositiveSmallIntegerField(default=100)),
                ("examined", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("done", "Done"),
                            ("stopped", "Stopped"),
                            ("gave_up", "Gave Up"),
                        ],
                        default="running",
                        editable=False,
                        max_length=16,
                    ),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                (
                    "started_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "draft",
                    models.ForeignKey(
                        blank=True,
                        help_text="Each deal that is found is added to this draft.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="searches",
                        to="curation.collection",
                    ),
                ),
                (
                    "found",
                    models.ManyToManyField(
                        editable=False, related_name="searches", to="curation.rateddeal"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "candidate searches",
                "db_table": "games_candidatesearch",
            },
        ),
        migrations.AddConstraint(
            model_name="collection",
            constraint=models.UniqueConstraint(
                fields=("difficulty", "version"), name="one_of_each_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="collection",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "published")),
                fields=("difficulty",),
                name="one_published",
            ),
        ),
        migrations.AddConstraint(
            model_name="collectionentry",
            constraint=models.UniqueConstraint(
                fields=("collection", "deal"), name="once_in_a_collection"
            ),
        ),
    ]
    operations = [migrations.SeparateDatabaseAndState(state_operations=state_operations)]
