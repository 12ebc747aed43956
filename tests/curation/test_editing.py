from datetime import timedelta

import pytest
from django.utils import timezone

from curation import candidates, editing
from curation.models import CandidateSearch, Collection, RatedDeal
from curation.starter_collections import load_starter_collections, starter_deals
from games.rules.errors import Refusal
from tests.support.worker import do_some_work

pytestmark = pytest.mark.usefixtures("collections")


def published(difficulty="relaxed"):
    return Collection.objects.get(difficulty=difficulty, status="published")


def draft_of(*numbers):
    draft = Collection.objects.create(difficulty="relaxed")
    editing.set_deals(draft, numbers)
    return draft


def work_until_idle():
    while do_some_work():
        pass


def test_publishing_names_each_deal_at_fault_and_changes_nothing():
    taken = starter_deals("challenge")[0].number
    draft = draft_of(1, 11982, 3, taken)
    work_until_idle()
    editing.add_deals(draft, [2])
    RatedDeal.objects.filter(pk=3).update(line="1a 1a")
    with pytest.raises(Refusal) as refusal:
        editing.publish(draft, None)
    assert refusal.value.message.endswith(
        f"Unwinnable: #11982. Not verified: #3, #2. Published at another difficulty: #{taken}."
    )
    assert (published().version, Collection.objects.get(pk=draft.pk).status) == (1, "draft")


def test_publishing_retires_the_last_version_and_freezes_the_new_one():
    first, draft = published(), draft_of(2, 1, 2)
    work_until_idle()
    editing.publish(draft, None)
    first.refresh_from_db()
    assert (first.status, published(), draft.version) == ("retired", draft, 2)
    assert editing.numbers_in(draft) == [2, 1]
    for change in lambda: editing.add_deals(draft, [3]), lambda: editing.publish(first, None):
        with pytest.raises(Refusal, match="so cannot be"):
            change()


def test_the_shipped_collections_never_overwrite_a_curators_work():
    editing.retire(published(), None)
    before = list(Collection.objects.values())
    load_starter_collections()
    assert list(Collection.objects.values()) == before


def test_a_search_fills_its_draft_from_the_band():
    draft = draft_of()
    search = CandidateSearch.objects.create(
        lowest_rating=40, highest_rating=55, wanted=4, draft=draft
    )
    work_until_idle()
    search.refresh_from_db()
    assert (search.status, len(editing.numbers_in(draft))) == ("done", 4)
    assert all(40 <= each.rating <= 55 for each in search.found.all())
    assert editing.publishing_faults(draft) == []


def test_a_search_for_the_impossible_gives_up(monkeypatch):
    monkeypatch.setattr(candidates, "MOST_EXAMINED", 15)
    CandidateSearch.objects.create(lowest_rating=900, highest_rating=901)
    work_until_idle()
    assert CandidateSearch.objects.get().status == "gave_up"


def test_a_dead_workers_row_is_taken_up_once_its_claim_lapses():
    RatedDeal.objects.create(number=1, claimed_until=timezone.now() + timedelta(seconds=30))
    assert not do_some_work()
    RatedDeal.objects.filter(pk=1).update(claimed_until=timezone.now())
    assert do_some_work()
    assert RatedDeal.objects.get(pk=1).verdict == "solved"


def test_a_search_into_a_published_version_stops():
    CandidateSearch.objects.create(lowest_rating=40, highest_rating=55, draft=published())
    do_some_work()
    assert CandidateSearch.objects.get().status == "stopped"
