"""What the tournament pages hold and hide, before any script runs."""

import pytest

from contests.models import Club, Contest, Membership
from tests.frontend.test_contest_pages import page

TITLE = "<b>Quiz</b> night"
ESCAPED = "&lt;b&gt;Quiz&lt;/b&gt; night"


@pytest.fixture
def host(new_account):
    return new_account()


@pytest.fixture
def club(host):
    made = Club.objects.create(name="Ours")
    Membership.objects.create(club=made, player=host.user, is_organiser=True)
    return made


def held(host, **terms):
    return host.post("tournaments", deals=2, title=TITLE, **terms).json()["id"]


def attempt(player, tournament):
    return player.post(f"tournaments/{tournament}/attempt").json()


def test_a_tournament_is_listed_and_previewed_without_its_deal_or_anyones_game(host):
    tournament = held(host)
    game = attempt(host, tournament)["id"]
    number = Contest.objects.get(pk=f"{tournament}-1").deal
    for view in "", "?view=projector":
        text = page(f"/tournaments/{tournament}{view}").text
        assert ESCAPED in text
        assert not any(secret in text for secret in (TITLE, game, str(number)))
    assert "og:title" in page(f"/tournaments/{tournament}").text
    assert f"/tournaments/{tournament}" in page("/contests/", host).text


def test_an_attempt_is_played_on_the_tournaments_page_and_is_then_a_replay(host):
    tournament = held(host)
    state, link = attempt(host, tournament), f'href="/tournaments/{tournament}"'
    path = f"/games/{state['id']}"
    assert page(path, host).url == f"/tournaments/{tournament}"
    assert page(path).status_code == 403
    assert link in page(path).text

    host.command(state, "abandon")
    replay = page(path, host).text
    assert link in replay
    assert f"{ESCAPED}, deal 1" in replay
    assert "when the tournament is over" in replay
    assert f"contests/{tournament}" not in replay


def test_a_clubs_tournament_shows_nothing_to_an_outsider_or_a_former_member(
    host, club, new_account
):
    member, tournament = new_account(), held(host, club=club.pk)
    membership = Membership.objects.create(club=club, player=member.user)
    own, hosts = attempt(member, tournament)["id"], attempt(host, tournament)["id"]
    path, form = f"/tournaments/{tournament}", f"/tournaments/new?club={club.pk}"
    assert "og:title" not in page(path, member).text
    assert [page(form, each).status_code for each in (host, member, None)] == [200, 403, 404]

    host.post(f"tournaments/{tournament}/close")
    membership.delete()
    for viewer in member, None:
        for view in "", "?view=projector":
            assert page(path + view, viewer).status_code == 404
        for game in own, hosts:
            text = page(f"/games/{game}", viewer).text
            assert ESCAPED not in text
            assert tournament not in text


@pytest.mark.parametrize(
    ("given", "fault"), [("free", ""), ("taken", "has been used"), ("x" * 101, "is longer than")]
)
def test_a_link_whose_reference_cannot_be_used_says_why(host, given, fault):
    tournament = held(host)
    host.post(f"tournaments/{tournament}/entry", reference="taken")
    data = page(f"/tournaments/{tournament}?ref={given}").context["page_data"]
    assert fault in data["link_fault"]
    assert data["reference"] == ("" if fault else given)
