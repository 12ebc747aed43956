import django.db.models.deletion
import django.db.models.manager
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ban",
            fields=[
                ("at", models.DateTimeField(auto_now=True)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ban",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "by",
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
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("difficulty", models.CharField(max_length=16)),
                ("deal", models.BigIntegerField(null=True)),
                ("won", models.BooleanField()),
                ("moves", models.PositiveIntegerField()),
                ("elapsed_ms", models.PositiveBigIntegerField()),
                ("score", models.PositiveIntegerField(null=True)),
                ("undos", models.PositiveIntegerField()),
                ("hints", models.PositiveIntegerField()),
                ("finished_at", models.DateTimeField()),
                (
                    "too_fast",
                    models.BooleanField(
                        help_text="Held off the boards until a moderator releases it"
                    ),
                ),
                ("contest", models.CharField(blank=True, max_length=32)),
                ("forced", models.CharField(blank=True, max_length=16)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("contest__gt", "")),
                        fields=["contest", "moves", "elapsed_ms"],
                        name="results_of_a_contest",
                    ),
                    models.Index(
                        condition=models.Q(("too_fast", True)),
                        fields=["finished_at"],
                        name="too_fast",
                    ),
                    models.Index(fields=["finished_at"], name="latest_results"),
                ],
            },
            managers=[
                ("with_contests", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                ("at", models.DateTimeField(auto_now=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ruling",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("released", "Released"), ("struck", "Struck")], max_length=16
                    ),
                ),
                (
                    "by",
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
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=48)),
                ("band", models.BigIntegerField(help_text="The key without its lowest 32 bits")),
                ("best_of_all", models.IntegerField()),
                ("best_of_clean", models.IntegerField()),
                ("best_of_first", models.IntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("board", "band"), name="one_tally_a_band")
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=48)),
                (
                    "key",
                    models.BigIntegerField(
                        help_text="The two figures that the board ranks by. Lowest wins."
                    ),
                ),
                ("finished_at", models.DateTimeField()),
                (
                    "grade",
                    models.PositiveSmallIntegerField(
                        help_text="0 with help, 1 clean, 2 a clean first try"
                    ),
                ),
                (
                    "expires_at",
                    models.DateTimeField(help_text="The end of the board's day or week", null=True),
                ),
                ("best_of_all", models.BooleanField()),
                ("best_of_clean", models.BooleanField()),
                ("best_of_first", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="leaderboard.result",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("best_of_all", True)),
                        fields=["board", "key", "finished_at", "player"],
                        name="order_of_all",
                    ),
                    models.Index(
                        condition=models.Q(("best_of_clean", True)),
                        fields=["board", "key", "finished_at", "player"],
                        name="order_of_clean",
                    ),
                    models.Index(
                        condition=models.Q(("best_of_first", True)),
                        fields=["board", "key", "finished_at", "player"],
                        name="order_of_first",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "board", "result"), name="once_on_a_board"
                    )
                ],
            },
        ),
    ]
