"""What becomes of the entries and contests of a guest who signs in, or a player who is deleted."""

from collections.abc import Iterator, Sequence

from django.db.models import F, Q

from contests.kinds import keys_where
from contests.models import Contest, Entry
from games.store.pieces import deleting, key_batches, piece, updating


def handing_over(guest_id: int, account_id: int) -> Iterator[float]:
    for some in key_batches(Entry.objects.filter(player=guest_id)):
        yield piece(_merge_entries, some, account_id)
    yield from updating(Contest.objects.filter(host=guest_id), host=account_id)


def purging(player_ids: Sequence[int]) -> Iterator[float]:
    yield from deleting(Entry.objects.filter(player__in=player_ids))
    yield from updating(Contest.objects.filter(host__in=player_ids), host=None)


def _merge_entries(entry_ids: Sequence[int], account_id: int) -> None:
    """Gives a guest's entries to an account. Where both had entered, the earlier attempt stands."""
    moving = Entry.objects.filter(pk__in=entry_ids)
    entered = moving.values("contest")
    with_lobbies = keys_where(lambda kind: kind.has_lobby)
    Contest.objects.filter(pk__in=entered, kind__in=with_lobbies).update(revision=F("revision") + 1)
    both = Q(pk__in=entry_ids) | Q(player=account_id, contest__in=entered)
    entries = Entry.objects.filter(both, stands=True)
    by_age = entries.order_by(F("game__summary__started_at").asc(nulls_last=True), "pk")
    earliest: dict[str, int] = {}
    for contest_id, entry_id in by_age.values_list("contest", "pk"):
        earliest.setdefault(contest_id, entry_id)
    later = entries.exclude(pk__in=earliest.values())
    later.filter(game=None).delete()
    # The later attempt's reference moves to the one that stands, so its portal gets a result.
    for entry in list(later.exclude(reference="")):
        if standing := Entry.objects.filter(pk=earliest[entry.contest_id], reference=""):
            later.filter(pk=entry.pk).update(reference="")
            standing.update(reference=entry.reference)
    later.update(stands=False)
    moving.update(player=account_id)
