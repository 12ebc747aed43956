"""Adds the index of the few entries that do not stand."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("contests", "0005_tickets"),)

    operations = (
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["contest", "game"], condition=models.Q(stands=False), name="displaced"
            ),
        ),
    )
