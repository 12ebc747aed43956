"""Every address that can be read is asked, so a new route cannot leak unnoticed."""

import re
from datetime import timedelta

import pytest
from django.urls import get_resolver

from games.rules.deals import deal
from games.rules.moves import legal_steps
from tests.support.rest import Rest, refusal
from tests.support.routes import all_routes

NUMBER = 7654321987
SPELLINGS = str(NUMBER), f"{NUMBER:,}"
COLUMN = r"\W+".join(deal(NUMBER).columns[0][:4])


@pytest.fixture
def secret(host):
    return host.post("contests", deal=NUMBER).json()["id"]


def everything_readable(viewer, contest, game):
    """Each address with its answer, but for those that take a deal's number themselves."""
    values = {"<slug:game_id>": game, "<slug:contest_id>": contest, "<str:difficulty>": "easy"}
    for route, _ in all_routes(get_resolver().url_patterns):
        url = re.sub("|".join(values), lambda found: values[found[0]], route)
        if not re.search("[<^]|admin|download|review|schema", url):
            yield url, viewer.client.get(f"/{url}")


def leaks(viewer, contest, game, pattern):
    return [
        url
        for url, response in everything_readable(viewer, contest, game)
        if re.search(pattern.encode(), response.content)
        or (response.get("Content-Type") == "image/png")
    ]


def test_nothing_shows_the_deal_or_a_finished_game_to_those_who_have_not_finished(
    secret, new_account, finish, host, stranger
):
    winner, playing = new_account(), new_account()
    game = finish(winner, secret)["id"]
    playing.post(f"contests/{secret}/attempt")
    hidden = "|".join([*SPELLINGS, COLUMN])
    for viewer in stranger, Rest.guest(), host, playing:
        assert leaks(viewer, secret, game, hidden) == []
        assert refusal(viewer.get(f"games/{game}/review")) == (403, "contest_not_over")
    assert refusal(host.post(f"games/{game}/branch", moves=1)) == (403, "contest_not_over")
    assert len(leaks(winner, secret, game, hidden)) >= 6


def test_an_entrant_is_not_told_the_number_of_their_own_deal(secret, guest):
    state = guest.post(f"contests/{secret}/attempt").json()
    state = guest.play(state, [next(legal_steps(deal(NUMBER))).text])
    assert (state["deal"], state["moves"]) == (None, 1)
    assert leaks(guest, secret, state["id"], "|".join(SPELLINGS)) == []
    assert guest.command(state, "abandon").json()["deal"] == NUMBER
    assert guest.get(f"contests/{secret}").json()["deal"] == NUMBER


def test_finishing_or_the_close_opens_the_others_games_but_not_to_one_still_playing(
    secret, clock, stranger
):
    done, other, playing = (Rest.guest() for _ in range(3))
    states = [each.post(f"contests/{secret}/attempt").json() for each in (done, other, playing)]
    theirs = f"games/{states[1]['id']}"
    done.command(states[0], "abandon")
    assert [each.get(theirs).status_code for each in (done, stranger, playing)] == [200, 403, 403]
    clock.shift(timedelta(days=7))
    assert [each.get(theirs).status_code for each in (done, stranger, playing)] == [200, 200, 403]
    deals = [each.get(f"contests/{secret}").json()["deal"] for each in (stranger, playing)]
    assert deals == [NUMBER, None]


def test_only_the_host_reads_references_and_each_has_one_attempt(secret, host, guest):
    guest.post(f"contests/{secret}/attempt", reference="member-7", name="Ada")
    [seen_by_host], [seen] = (e.get(f"contests/{secret}").json()["others"] for e in (host, guest))
    assert (seen_by_host["reference"], seen["reference"], seen["player"]) == (
        "member-7",
        None,
        "Ada",
    )
    again = Rest.guest().post(f"contests/{secret}/attempt", reference="member-7")
    assert refusal(again) == (409, "reference_used")
