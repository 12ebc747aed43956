from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "answer",
                    models.TextField(
                        blank=True, help_text="Encrypted. Empty while the request runs."
                    ),
                ),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
