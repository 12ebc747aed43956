from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0002_latest_results"),
    ]

    operations = [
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
    ]
