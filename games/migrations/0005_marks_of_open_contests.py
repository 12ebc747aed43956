"""Seals the contests that are open at the upgrade."""

from datetime import timedelta

from django.db import migrations
from django.utils import timezone

from games.rules.deals import deal
from games.rules.kinship import marks

MARGIN = timedelta(hours=2)


def mark_open_contests(apps, schema_editor):
    Contest, SealMark = (apps.get_model("games", name) for name in ("Contest", "SealMark"))
    drawn = Contest.objects.filter(deal_was_chosen=False, closes_at__gt=timezone.now() - MARGIN)
    for number, closes_at in list(drawn.values_list("deal", "closes_at")):
        rows = [
            SealMark(mark=each, deal=number, until=closes_at + MARGIN)
            for each in marks(deal(number))
        ]
        SealMark.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_seals_and_chores")]
    operations = [migrations.RunPython(mark_open_contests)]
