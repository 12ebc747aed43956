from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0003_standing_is_best_win"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="uploaded_at",
            field=models.DateTimeField(
                help_text="Set only if it was begun offline: when the server heard of a win",
                null=True,
            ),
        ),
    ]
