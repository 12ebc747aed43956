import pytest

from accounts.models import User
from contests.attempts import attempt
from contests.hosting import plan_contest
from contests.seals import store_contest
from curation.editing import numbers_in, set_deals
from curation.models import CandidateSearch, Collection, RatedDeal
from curation.starter_collections import BANDS
from games.domain.difficulties import EASY

DEALS = "/admin/curation/rateddeal/"
SEARCHES = "/admin/curation/candidatesearch/"


@pytest.fixture
def few_deals(draft):
    ratings = {5: 70, 617: 30, 1_000_000: 50}
    RatedDeal.objects.bulk_create(RatedDeal(number=n, rating=r) for n, r in ratings.items())
    set_deals(draft, [617])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"q": "#617; 1,000,000"}, [617, 1_000_000]),
        ({"q": "45-75"}, [5, 1_000_000]),
        ({"q": "nonsense"}, []),
        ({"band": "challenge"}, [5]),
        ({"collection": "none"}, [5, 1_000_000]),
        ({"collection": "x"}, []),
        ({"seems": "harder"}, []),
        ({"o": "2"}, [617, 1_000_000, 5]),
    ],
)
def test_deals_are_searched_filtered_and_sorted(curator, few_deals, query, expected):
    listed = curator.get(DEALS, query).context["cl"].result_list
    assert [deal.number for deal in listed] == expected


def test_ticked_deals_are_added_to_a_draft(curator, few_deals, draft):
    form = {"action": "add_to_draft", "_selected_action": [5, 617], "index": 0}
    assert "Choose a draft" in curator.post(DEALS, form, follow=True).text
    assert "Added 1 deal." in curator.post(DEALS, {**form, "draft": draft.pk}, follow=True).text
    assert numbers_in(draft) == [617, 5]


def test_the_list_has_few_queries(curator, collections, django_assert_max_num_queries):
    with django_assert_max_num_queries(18):
        assert len(curator.get(DEALS).context["cl"].result_list) == 100


def test_a_deals_page_explains_its_rating(curator, collections):
    deal = RatedDeal.objects.first()
    parts = curator.get(f"{DEALS}{deal.number}/change/").context["parts"]
    assert 50 + sum(part.points for part in parts) == pytest.approx(deal.rating, abs=0.3)


def test_an_unverified_deal_shows_its_board_and_cannot_be_edited(superuser):
    RatedDeal.objects.create(number=-1)
    assert "Not verified yet" in superuser.get(f"{DEALS}-1/change/").text
    assert superuser.post(f"{DEALS}-1/change/", {"verdict": "solved"}).status_code == 403


def test_a_search_starts_from_a_preset_into_a_new_draft_and_stops(curator):
    page = curator.post(f"{SEARCHES}add/", {"difficulty": "standard", "wanted": 9}, follow=True)
    assert "Found 0 of 9" in page.text
    search = CandidateSearch.objects.get()
    assert (search.lowest_rating, search.highest_rating) == BANDS["standard"]
    assert (search.draft.difficulty, search.started_by.username) == ("standard", "curator")
    curator.post(f"{SEARCHES}{search.pk}/stop/")
    assert "Stopped" in curator.get(SEARCHES).text
    assert CandidateSearch.objects.get().status == "stopped"


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"lowest_rating": 40, "highest_rating": 30}, "must be below the highest"),
        ({"lowest_rating": "nan"}, "Enter a number"),
        ({"wanted": 0}, "greater than or equal to 1"),
        ({"wanted": 1000}, "has room for only 999 more"),
        ({"difficulty": "challenge"}, "is for another difficulty"),
    ],
)
def test_a_senseless_search_is_refused(curator, few_deals, draft, form, cause):
    form = {"difficulty": "relaxed", "wanted": 5, "draft": draft.pk, **form}
    assert cause in curator.post(f"{SEARCHES}add/", form).text
    assert (CandidateSearch.objects.count(), Collection.objects.count()) == (0, 1)


def test_a_curator_must_finish_an_attempt_before_seeing_its_solution(store, curator):
    RatedDeal.objects.create(number=1, verdict="solved", line="1a")
    player_id = User.objects.get().pk
    store_contest(contest := plan_contest(player_id, "friend", EASY, 1))
    attempt(contest.pk, player_id)
    page = curator.get(f"{DEALS}1/change/")
    assert (page.status_code, "Finish that attempt first." in page.text) == (403, True)
