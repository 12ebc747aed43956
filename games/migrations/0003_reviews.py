import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_immutable_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesummary",
            name="origin",
            field=models.CharField(default="solo", max_length=16),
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
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("findings", "")),
                        fields=["claimed_until"],
                        name="to_review",
                    )
                ],
            },
        ),
    ]
