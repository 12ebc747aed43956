import pytest

from curation import editing
from curation.models import Collection
from curation.starter_collections import starter_deals
from tests.support.rest import Rest, refusal

pytestmark = pytest.mark.usefixtures("collections")

FIRST = starter_deals("relaxed")[0]


def retire_relaxed():
    editing.retire(Collection.objects.get(difficulty="relaxed"), None)


def new_deal(guest, **fields):
    return guest.post("games", difficulty="relaxed", **fields).json()


def test_new_deal_repeats_nothing_until_the_whole_collection_is_met(guest):
    deals = Rest().get("collections/relaxed").json()["deals"]
    guest.post("games", deal=deals[3])
    drawn = [new_deal(guest)["deal"] for _ in range(102)]
    assert drawn == [*deals[:3], *deals[4:], deals[3], *deals[:2]]


def test_a_rated_win_has_par_and_progress_but_no_score(guest):
    state = guest.play(new_deal(guest), FIRST.line.split())
    result = guest.get(f"results/{state['id']}").json()
    assert (state["status"], state["score"], result["score"]) == ("won", None, None)
    assert (result["par"], result["new_bests"]) == (state["moves"], ["moves", "time"])
    progress = guest.get("collections/relaxed").json()
    assert (progress["version"], progress["won"], progress["met"]) == (
        1,
        [FIRST.number],
        [FIRST.number],
    )
    assert Rest().get("collections/relaxed").json()["won"] == []


def test_a_number_outside_the_collection_is_an_unrated_easy_game(guest):
    for _ in range(2):
        state = guest.post("table", deal=617, difficulty="relaxed").json()
        assert (state["difficulty"], state["unrated"], state["score"]) == ("easy", "outside", 10000)
    assert len(guest.get("games").json()["results"]) == 1
    assert new_deal(guest, deal=FIRST.number)["unrated"] is None


def test_retiring_leaves_games_and_results_as_they_were(guest):
    won, going = guest.play(new_deal(guest), FIRST.line.split()), new_deal(guest, deal=FIRST.number)
    records = guest.get("records").json()
    retire_relaxed()
    assert guest.get("records").json() == records
    assert guest.play(going, FIRST.line.split())["difficulty"] == "relaxed"
    again = guest.post(f"games/{won['id']}/restart").json()
    assert (again["difficulty"], again["unrated"]) == ("easy", "retired")


def test_a_difficulty_with_no_collection_says_so(guest):
    retire_relaxed()
    assert refusal(guest.post("games", difficulty="relaxed")) == (409, "no_collection")
    assert refusal(guest.get("collections/relaxed")) == (404, "not_found")
    assert guest.post("table", difficulty="relaxed").json()["difficulty"] == "easy"


def test_feedback_is_for_ones_own_finished_rated_game_and_can_be_changed(guest):
    state = guest.play(new_deal(guest), ["1a"])
    path = f"games/{state['id']}/feedback"
    assert refusal(guest.post(path, answer="too_hard")) == (404, "not_found")
    guest.command(state, "abandon")
    assert refusal(Rest.guest().post(path, answer="too_hard")) == (404, "not_found")
    assert refusal(guest.post(path, answer="meh")) == (400, "bad_request")
    for answer in "too_hard", "about_right":
        assert guest.post(path, answer=answer).status_code == 204
        assert guest.get(f"results/{state['id']}").json()["feedback"] == answer
