import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_immutable_events"),
    ]

    operations = [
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
    ]
