import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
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
            ],
        ),
    ]
