import pytest

from accounts.deletion import delete_player
from accounts.models import User
from contests.clubs import founding, members
from contests.models import Club
from games.jobs.chores import merge_guest
from tests.support.rest import Rest, refusal


def roles(player, club):
    rows = player.get(f"{club}/members").json()["results"]
    return {row["player"]: row["is_organiser"] for row in rows}


def test_guests_make_and_join_a_club_under_nicknames(guest):
    made = guest.post("clubs", name=" Ours ", nickname="Ann").json()
    club, other = f"clubs/{made['id']}", Rest.guest()
    assert made["invitation_url"] == f"http://localhost/{club}/join/{made['invitation']}"
    joining = {"invitation": made["invitation"], "nickname": "Bo"}
    assert [other.post(f"{club}/members", joining).status_code for _ in range(2)] == [201, 200]
    [seen] = other.get("clubs").json()["results"]
    assert (seen["name"], seen["members"], seen["invitation"]) == ("Ours", 2, None)
    other.patch(f"{club}/members/{seen['you']['id']}", nickname="Bob")
    renaming = other.patch(f"{club}/members/{made['you']['id']}", nickname="Fool")
    assert refusal(renaming) == (403, "not_your_name")
    assert roles(other, club) == {"Ann": True, "Bob": False}


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "a\0", "x" * 81])
def test_a_name_is_one_short_line(guest, name):
    assert guest.post("clubs", name=name).status_code == 400


def test_only_organisers_change_a_club(host, club, invite):
    member = invite()
    for response in (
        member.patch(club, name="Mine"),
        member.patch(member.member, is_organiser=True),
        member.post(f"{club}/invitation"),
        member.delete(invite().member),
        member.delete(club),
    ):
        assert refusal(response) == (403, "not_an_organiser")
    host.patch(member.member, is_organiser=True)
    assert member.patch(club, name="Mine").json()["name"] == "Mine"
    assert member.delete(club).status_code == 204
    assert not Club.objects.exists()


def test_an_organiser_cannot_reach_the_members_of_another_club(club, invite, guest):
    other = f"clubs/{guest.post('clubs', name='Other').json()['id']}"
    assert guest.delete(invite().member.replace(club, other)).status_code == 404


def test_the_last_organiser_cannot_step_down(host, club, invite):
    own = f"{club}/members/{host.get(club).json()['you']['id']}"
    assert refusal(host.patch(own, is_organiser=False)) == (409, "last_organiser")
    host.patch(invite().member, is_organiser=True)
    host.patch(own, is_organiser=False)
    assert roles(host, club) == {"player1": False, "player2": True}


def test_a_removed_member_cannot_return_by_their_link_even_as_a_new_guest(host, club, invite):
    member, held = invite(), host.get(club).json()["invitation"]
    host.delete(member.member)
    for player in member, Rest.guest():
        assert player.post(f"{club}/members", invitation=held).status_code == 404
    invite(member)


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_a_club_passes_to_its_oldest_account_when_its_founder(how, host, club, invite, guest):
    invite(guest, nickname="Ann"), invite(), invite()
    host.delete(f"{club}/membership") if how == "leaves" else delete_player(host.user)
    assert roles(guest, club) == {"player2": True, "Ann": False, "player3": False}


def test_a_club_goes_with_its_last_member(host, club):
    delete_player(host.user)
    assert not Club.objects.exists()


def test_a_guest_brings_their_clubs_and_the_higher_role(host, club, invite, guest):
    account = invite()
    host.patch(invite(guest).member, is_organiser=True)
    guest.post("clubs", name="Another")
    merge_guest(User.objects.get(is_guest=True).pk, account.user)
    own = account.get("clubs").json()["results"]
    assert [(each["members"], each["is_organiser"]) for each in own] == [(1, True), (2, True)]


def test_clubs_and_their_members_are_limited(host, club, guest, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 1)
    monkeypatch.setattr(founding, "MOST_CLUBS", 1)
    joining = guest.post(f"{club}/members", invitation=host.get(club).json()["invitation"])
    assert refusal(joining) == (409, "club_full")
    assert refusal(host.post("clubs", name="Second")) == (409, "too_many_clubs")


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_a_deal_in_play_ends_when_its_member(how, host, club, invite):
    member = invite()
    held = [host.post("tournaments", deals=1, club=each).json()["id"] for each in (club[6:], None)]
    entered = [(member, held[0]), (member, held[1]), (host, held[0])]
    games = [(who, who.post(f"tournaments/{each}/attempt").json()["id"]) for who, each in entered]
    member.delete(f"{club}/membership") if how == "leaves" else host.delete(member.member)
    statuses = [who.get(f"games/{game}").json()["status"] for who, game in games]
    assert statuses == ["abandoned", "playing", "playing"]


def test_a_guest_cannot_take_another_members_name(host, club, invite, guest):
    invite(guest, nickname="Émile")
    other, invitation = Rest.guest(), host.get(club).json()["invitation"]
    for name in "émile", "PLAYER1":
        joining = other.post(f"{club}/members", invitation=invitation, nickname=name)
        assert refusal(joining) == (409, "name_taken")
    invite(other, nickname="Bob")
    assert refusal(other.patch(other.member, nickname="Émile")) == (409, "name_taken")
    assert other.patch(other.member, nickname="BOB").json()["player"] == "BOB"
    invite(nickname="Bob")  # An account is never shown by a nickname.


def test_a_clubs_tournaments_show_the_clubs_nickname_until_they_close(host, club, invite, guest):
    invite(guest, nickname="Bbo")
    made = (host.post("tournaments", deals=1, club=club[6:]).json()["id"] for _ in range(2))
    paths = [f"tournaments/{each}" for each in made]
    for path in paths:
        guest.post(f"{path}/entry", name="Someone else")
    host.post(f"{paths[0]}/close")
    guest.patch(guest.member, nickname="Bob")
    assert [guest.get(path).json()["you"]["player"] for path in paths] == ["Bbo", "Bob"]
