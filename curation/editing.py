"""Editing, publishing and retiring collections. Each step is one transaction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from curation.models import CandidateSearch, Collection, CollectionEntry, RatedDeal
from games.rules.deals import deal
from games.rules.errors import IllegalMove, Refusal
from games.rules.moves import play

LARGEST_COLLECTION = 1000

Status, Verdict = Collection.Status, RatedDeal.Verdict


def numbers_in(collection: Collection) -> list[int]:
    return list(collection.entries.values_list("deal_id", flat=True))


@transaction.atomic
def set_deals(draft: Collection, numbers: Sequence[int]) -> None:
    """Makes these the draft's deals, in this order. The worker verifies any that are new."""
    _lock(draft, Status.DRAFT, "changed")
    numbers = list(dict.fromkeys(numbers))
    if len(numbers) > LARGEST_COLLECTION:
        raise Refusal("too_many_deals", f"A collection holds at most {LARGEST_COLLECTION:,} deals.")
    RatedDeal.objects.bulk_create([RatedDeal(number=n) for n in numbers], ignore_conflicts=True)
    draft.entries.all().delete()
    CollectionEntry.objects.bulk_create(
        CollectionEntry(collection=draft, deal_id=number, position=position)
        for position, number in enumerate(numbers, start=1)
    )


@transaction.atomic
def add_deals(draft: Collection, numbers: Iterable[int]) -> None:
    _lock(draft, Status.DRAFT, "changed")
    set_deals(draft, [*numbers_in(draft), *numbers])


@transaction.atomic
def edit_deals(draft: Collection, edit: Callable[[list[int]], Sequence[int]]) -> None:
    """Reads and writes under one lock, so that a deal which a search adds meanwhile is kept."""
    _lock(draft, Status.DRAFT, "changed")
    set_deals(draft, edit(numbers_in(draft)))


@transaction.atomic
def copy_to_draft(collection: Collection) -> Collection:
    draft = Collection.objects.create(difficulty=collection.difficulty, note=f"From {collection}")
    set_deals(draft, numbers_in(collection))
    return draft


@transaction.atomic
def publish(draft: Collection, curator: User | None) -> None:
    """Publishes the draft, and retires the version that it replaces. Open games are untouched."""
    _lock(draft, Status.DRAFT, "published")
    if faults := publishing_faults(draft):
        raise Refusal("cannot_publish", " ".join([f"{draft} cannot be published.", *faults]))
    versions = Collection.objects.filter(difficulty=draft.difficulty)
    for current in versions.filter(status=Status.PUBLISHED):
        retire(current, curator)
    draft.version = versions.aggregate(last=Max("version", default=0))["last"] + 1
    draft.status, draft.published_by, draft.published_at = Status.PUBLISHED, curator, timezone.now()
    draft.save()
    stop_searches(draft)


@transaction.atomic
def delete_draft(draft: Collection) -> None:
    _lock(draft, Status.DRAFT, "deleted")
    stop_searches(draft)
    Collection.objects.filter(pk=draft.pk).delete()


def stop_searches(collection: Collection) -> None:
    running = collection.searches.filter(status=CandidateSearch.Status.RUNNING)
    running.update(status=CandidateSearch.Status.STOPPED)


@transaction.atomic
def retire(collection: Collection, curator: User | None) -> None:
    _lock(collection, Status.PUBLISHED, "retired")
    collection.status, collection.retired_by = Status.RETIRED, curator
    collection.retired_at = timezone.now()
    collection.save()


def publishing_faults(draft: Collection) -> list[str]:
    """Why the draft cannot be published: a sentence for each kind of fault, with its deals."""
    deals = list(RatedDeal.objects.filter(entries__collection=draft).order_by("entries__position"))
    if not deals:
        return ["It has no deals."]
    elsewhere = CollectionEntry.objects.filter(collection__status=Status.PUBLISHED).exclude(
        collection__difficulty=draft.difficulty
    )
    taken = set(elsewhere.values_list("deal_id", flat=True))
    faults = {
        "Unwinnable": [each for each in deals if each.verdict == Verdict.UNSOLVABLE],
        "Not verified": [
            each for each in deals if each.verdict != Verdict.UNSOLVABLE and not _line_wins(each)
        ],
        "Published at another difficulty": [each for each in deals if each.number in taken],
    }
    return [f"{fault}: {', '.join(map(str, some))}." for fault, some in faults.items() if some]


def _line_wins(rated: RatedDeal) -> bool:
    try:
        return play(deal(rated.number), rated.line.split()).is_won
    except IllegalMove:
        return False


@contextmanager
def holding(draft: Collection, deed: str) -> Iterator[None]:
    """Reads the draft afresh, and locks every collection until the block ends."""
    with transaction.atomic():
        _lock(draft, Status.DRAFT, deed)
        yield


def lock_collections() -> None:
    """Locks every collection. There are few, and publishing looks at the other difficulties too."""
    list(Collection.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def _lock(collection: Collection, needed: str, deed: str) -> None:
    lock_collections()
    try:
        collection.refresh_from_db()
    except Collection.DoesNotExist:
        raise Refusal("not_found", "That collection has been deleted.") from None
    if collection.status != needed:
        raise Refusal("wrong_status", f"{collection} is {collection.status}, so cannot be {deed}.")
