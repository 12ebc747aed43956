"""Each of a portal's references has its own attempt, or is told why not."""

from datetime import timedelta

import pytest

from contests.models import Entry
from contests.player_rows import handing_over, purging
from games.jobs import removal
from tests.support.rest import Rest, refusal
from tests.support.results import browser_of


def enter(player, contest, reference=""):
    return player.post(f"contests/{contest}/attempt", reference=reference)


def reported(host, contest):
    return [row["reference"] for row in host.get(f"contests/{contest}").json()["others"]]


def page(contest, reference, player=None):
    return browser_of(player and player.user).get(f"/contests/{contest}", {"ref": reference}).text


def test_a_second_member_is_not_given_the_first_ones_game(host, contest, new_account):
    shared = new_account()
    enter(shared, contest, "first")
    assert refusal(enter(shared, contest, "second")) == (409, "other_reference")
    assert [enter(shared, contest, each).status_code for each in ("first", "")] == [200, 200]
    assert "private window" in page(contest, "second", shared)
    assert "start-form" not in page(contest, "second", shared)
    assert "This link has been used" in page(contest, "first")
    assert enter(Rest.guest(), contest, "second").status_code == 201
    assert reported(host, contest) == ["first", "second"]


def test_only_an_unused_reference_attaches_to_an_entry_with_none(host, contest, guest):
    enter(guest, contest)
    enter(Rest.guest(), contest, "taken")
    assert refusal(enter(guest, contest, "taken")) == (409, "reference_used")
    assert enter(guest, contest, "free").status_code == 200
    assert reported(host, contest) == ["free", "taken"]


def test_final_results_take_no_new_reference(host, contest, guest, clock):
    enter(guest, contest)
    clock.shift(timedelta(days=8))
    assert refusal(enter(guest, contest, "late")) == (409, "contest_closed")


def test_the_attempt_that_stands_after_signing_in_takes_the_reference(host, contest, guest, clock):
    enter(host, contest)
    clock.shift(1)
    enter(guest, contest, "member")
    list(handing_over(Entry.objects.get(reference="member").player_id, host.user.pk))
    assert reported(host, contest) == ["member"]


@pytest.mark.parametrize(
    ("reference", "words"), [("x" * 101, "longer than 100 characters"), ("a\0b", "not allowed")]
)
def test_a_bad_reference_gets_plain_words(contest, reference, words):
    text = page(contest, reference)
    assert (words in text, "start-form" in text) == (True, False)


@pytest.mark.parametrize("kind", ["contests", "tournaments"])
def test_with_a_list_of_references_nobody_else_sees_the_cards(kind, host, new_account, guest):
    terms = {"difficulty": "easy"} | ({"deals": 1} if kind == "tournaments" else {})
    references = ["ann", *(f"{n:0100}" for n in range(999))]
    path = f"{kind}/{host.post(kind, **terms, references=references).json()['id']}"
    member = new_account()

    def is_turned_away(reference):
        return "link of their own" in browser_of(member.user).get(f"/{path}?ref={reference}").text

    for reference in "", "made-up":
        assert refusal(member.post(f"{path}/attempt", reference=reference)) == (403, "not_invited")
    assert [is_turned_away(each) for each in ("", "made-up", "ann")] == [True, True, False]
    for viewer in host.user, None:
        text = browser_of(viewer).get(f"/{path}").text
        assert "Link to the standings" in text
        assert not any(
            each in text for each in ("Invite someone", "Send this link", "Link to send")
        )
    entering = [member.post(f"{path}/attempt", reference=each) for each in ("ann", "")]
    assert [each.status_code for each in entering] == [201, 200]
    assert not is_turned_away("")
    assert refusal(guest.post(f"{path}/attempt", reference="ann")) == (409, "reference_used")
    if kind == "tournaments":
        path = f"{kind}/{host.post(f'{path}/again').json()['id']}"
    list(purging([host.user.pk]))
    assert refusal(guest.post(f"{path}/attempt")) == (403, "not_invited")


@pytest.mark.parametrize(
    "terms", [{"references": []}, {"references": [""]}, {"references": ["ann"], "kind": "race"}]
)
def test_a_list_that_would_keep_nobody_out_is_refused(host, terms):
    assert refusal(host.post("contests", deal=1, **terms)) == (400, "bad_request")


@pytest.mark.parametrize("kind", ["contests", "tournaments"])
def test_deleting_an_account_does_not_free_its_listed_reference(kind, host, new_account, guest):
    terms = {"difficulty": "easy"} | ({"deals": 1} if kind == "tournaments" else {})
    path = f"{kind}/{host.post(kind, **terms, references=['ann', 'bob']).json()['id']}"
    member = new_account()
    assert member.post(f"{path}/attempt", reference="ann").status_code == 201
    list(removal.purging([member.user.pk]))
    assert refusal(guest.post(f"{path}/attempt", reference="ann")) == (409, "reference_used")
    assert "This link has been used" in browser_of(None).get(f"/{path}?ref=ann").text
    assert guest.post(f"{path}/attempt", reference="bob").status_code == 201


def test_leaving_a_tournament_frees_the_reference_unless_removed(host, new_account, guest):
    made = host.post("tournaments", difficulty="easy", deals=1, references=["ann"])
    path, member = f"tournaments/{made.json()['id']}", new_account()
    assert guest.post(f"{path}/entry", reference="ann").status_code < 300
    guest.delete(f"{path}/entry")
    assert member.post(f"{path}/entry", reference="ann").status_code < 300
    host.delete(f"{path}/entrants/{host.get(path).json()['results'][0]['entrant']}")
    member.delete(f"{path}/entry")
    list(removal.purging([member.user.pk]))
    assert refusal(guest.post(f"{path}/entry", reference="ann")) == (409, "reference_used")
