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
                "permissions": (("publish_collection", "Can publish and retire collections"),),
            },
        ),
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
                        to="games.contest",
                    ),
                ),
            ],
        ),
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
                ("deal", models.BigIntegerField(db_index=True, null=True)),
                (
                    "layout",
                    models.BigIntegerField(help_text="The fingerprint of the opening board"),
                ),
                ("difficulty", models.CharField(max_length=16)),
                ("origin", models.CharField(default="solo", max_length=16)),
                ("started_at", models.DateTimeField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True, help_text="Empty while the game is open", max_length=16
                    ),
                ),
                ("counts", models.BooleanField(help_text="It was won, or abandoned after a move")),
            ],
        ),
        migrations.CreateModel(
            name="HintLine",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("plan", models.TextField(help_text="JSON")),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("claimed_until", models.DateTimeField(editable=False, null=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("line", models.TextField(help_text="The moves that it is of")),
                ("progress", models.FloatField(default=0)),
                ("findings", models.TextField(blank=True, help_text="JSON, once it is done")),
            ],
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
                        to="games.contest",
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
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Help",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "layout",
                    models.BigIntegerField(help_text="The fingerprint of the opening board"),
                ),
                (
                    "watched",
                    models.CharField(
                        blank=True, help_text="The game, if it was watching", max_length=12
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="help",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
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
                        to="games.collection",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.rateddeal",
                    ),
                ),
            ],
            options={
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
                        to="games.collection",
                    ),
                ),
                (
                    "found",
                    models.ManyToManyField(
                        editable=False, related_name="searches", to="games.rateddeal"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "candidate searches",
            },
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
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["kind", "opens_at"], name="latest_of_a_kind"),
        ),
        migrations.AddField(
            model_name="gamesummary",
            name="owner",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("findings", "")), fields=["claimed_until"], name="to_review"
            ),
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
        migrations.AddConstraint(
            model_name="help",
            constraint=models.UniqueConstraint(
                fields=("player", "layout", "watched"), name="first_help_only"
            ),
        ),
        migrations.AddConstraint(
            model_name="collectionentry",
            constraint=models.UniqueConstraint(
                fields=("collection", "deal"), name="once_in_a_collection"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedevent",
            constraint=models.UniqueConstraint(fields=("game", "seq"), name="one_event_a_place"),
        ),
        migrations.AddConstraint(
            model_name="storedevent",
            constraint=models.UniqueConstraint(
                fields=("game", "command_id"), name="one_event_a_command"
            ),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(fields=["owner", "layout", "started_at"], name="tries_of_a_player"),
        ),
        migrations.AddIndex(
            model_name="gamesummary",
            index=models.Index(
                condition=models.Q(("origin", "contest"), ("outcome", "")),
                fields=["owner"],
                name="open_attempts",
            ),
        ),
    ]
