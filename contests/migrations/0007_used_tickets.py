"""Has a ticket remember that it was used."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Exists, OuterRef


def mark_used(apps: Apps, schema_editor: object) -> None:
    tickets = apps.get_model("contests", "Ticket").objects
    for model, place in ("Entry", "contest"), ("Entrant", "tournament"):
        holders = apps.get_model("contests", model).objects.filter(
            reference=OuterRef("reference"), **{place: OuterRef(place)}
        )
        tickets.filter(Exists(holders)).update(is_used=True)


class Migration(migrations.Migration):
    dependencies = (("contests", "0006_displaced_entries"),)

    operations = (
        migrations.AddField(
            model_name="ticket", name="is_used", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(mark_used, migrations.RunPython.noop),
    )
