from django.db.models import F

from accounts.models import User
from games.models import Contest, Entry


def merge_entries(guest: User, account: User) -> None:
    """Where both had entered a contest, the earlier attempt stands."""
    entered = guest.entries.values("contest")
    Contest.objects.filter(pk__in=entered, kind=Contest.Kind.RACE).update(
        revision=F("revision") + 1
    )
    entries = Entry.objects.filter(player__in=[guest, account], contest__in=entered, stands=True)
    by_age = entries.order_by(F("game__summary__started_at").asc(nulls_last=True), "pk")
    earliest: dict[str, int] = {}
    for contest_id, entry_id in by_age.values_list("contest", "pk"):
        earliest.setdefault(contest_id, entry_id)
    later = entries.exclude(pk__in=earliest.values())
    later.filter(game=None).delete()
    later.update(stands=False)
    guest.entries.update(player=account)
    guest.contests.update(host=account)
