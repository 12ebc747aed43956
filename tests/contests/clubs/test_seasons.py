import pytest
from django.core.management import CommandError, call_command

from accounts.deletion import delete_player
from accounts.models import NameChange, User
from contests.clubs import scoresheets
from contests.models import Club, Contest, Entrant, Scoresheet, Tournament
from contests.names.changing import change_text
from contests.names.kinds import CLUB, TEXT_KINDS, texts
from leaderboard.models import Ruling
from tests.contests.clubs.evenings import evening
from tests.support.games import play_at_once
from tests.support.ladder import winning_moves
from tests.support.results import browser_of


def table(reader, club, **query):
    rows = reader.get(f"{club}/season", **query).json()["results"]
    return [(row["rank"], row["player"], row["points"]) for row in rows]


def test_a_tournament_gives_a_point_for_playing_and_one_for_each_player_beaten(
    host, club, invite, clock
):
    tournament = evening(club, clock, {host: 5, invite(): 9, invite(): 5, invite(): 1})
    Entrant.objects.create(tournament=tournament, player=invite().user)
    expected = [(1, "player2", 4), (2, "player1", 2), (2, "player3", 2), (4, "player4", 1)]
    assert table(host, club) == expected


def test_missing_one_week_in_four_costs_nothing(host, club, invite, clock):
    other, third = invite(), invite()
    for _ in range(3):
        evening(club, clock, {host: 5, other: 5, third: 1})
    evening(club, clock, {other: 5, third: 1})
    season = host.get(f"{club}/season").json()
    assert [row["points"] for row in season["results"]] == [6, 6, 3]
    assert (season["counted"], season["you"]["scores"]) == (3, [2, 2, 2, None])


def test_a_season_is_a_quarter_and_past_ones_can_be_read(host, club, clock):
    clock.move_to("2027-03-31T23:30:00Z")
    evening(club, clock, {host: 1})
    seasons = host.get(f"{club}/season").json()["seasons"]
    assert [each["label"] for each in seasons] == ["April to June 2027", "January to March 2027"]
    assert table(host, club) == []
    assert table(host, club, season="2027-Q1") == [(1, "player1", 1)]
    assert host.get(f"{club}/season", season="2027-Q5").status_code == 404


def test_a_tournament_is_ranked_once_until_its_entrants_change(
    host, club, invite, clock, monkeypatch
):
    leaver, deleted = invite(), invite()
    tournament = evening(club, clock, {host: 9, leaver: 5, deleted: 3, invite(): 1})
    table(host, club)
    leaver.delete(f"{club}/membership")
    with monkeypatch.context() as patched:
        patched.delattr(scoresheets, "lines_of")
        assert table(host, club) == [(1, "player1", 4), (2, "player3", 2), (3, "player4", 1)]
    host.delete(f"tournaments/{tournament.pk}/entrants/{tournament.entrants.latest('pk').pk}")
    assert table(host, club) == [(1, "player1", 3), (2, "player3", 1)]
    delete_player(deleted.user)
    assert table(host, club) == [(1, "player1", 2)]


def hold(host, club):
    return f"tournaments/{host.post('tournaments', deals=1, club=club[6:]).json()['id']}"


def test_rebuild_gives_the_same_season_and_a_struck_win_changes_it(host, club, invite, clock):
    winner, tournament = invite(), hold(host, club)
    host.post(f"{tournament}/attempt")
    game = winner.post(f"{tournament}/attempt").json()
    clock.shift(600)
    play_at_once(game["id"], winning_moves(game))
    assert table(host, club) == []
    host.post(f"{tournament}/close")
    assert table(host, club) == (expected := [(1, "player2", 2), (2, "player1", 1)])
    call_command("verify")
    Scoresheet.objects.update(scores=[])
    with pytest.raises(CommandError):
        call_command("verify")
    call_command("rebuild")
    assert table(host, club) == expected
    Ruling.objects.create(game_id=game["id"], verdict="struck")
    assert table(host, club) == [(1, "player1", 1), (1, "player2", 1)]


def test_a_deleted_club_leaves_its_players_their_games_and_shows_nothing_else(host, club, guest):
    tournament, invitation = hold(host, club), host.get(club).json()["invitation"]
    hold(host, club)
    game = host.post(f"{tournament}/attempt").json()["id"]
    assert host.delete(club).status_code == 204
    assert [each.status for each in Tournament.objects.all()] == ["closed"]
    assert Club.objects.get().name == ""
    assert (host.get(tournament).status_code, host.get("tournaments").json()["results"]) == (
        404,
        [],
    )
    assert [each.get(f"games/{game}").status_code for each in (host, guest)] == [200, 403]
    for held in invitation, "":
        assert guest.post(f"{club}/members", invitation=held).status_code == 404


def test_a_deleted_club_keeps_no_name_and_goes_wholly_with_its_last_game(host, club, invite, guest):
    tournament = hold(host, club)
    game = invite(guest).post(f"{tournament}/attempt", name="Ann", reference="ann").json()["id"]
    change_text(CLUB, club[6:], Club.objects.get().name, "Politer", host.user)
    host.post(f"{tournament}/close")
    table(host, club)
    host.delete(club)
    assert [each["text"] for each in texts(list(TEXT_KINDS.values()))] == [host.user.username]
    assert list(NameChange.objects.values_list("before", "after")) == [("", "")]
    assert (Entrant.objects.count(), Scoresheet.objects.count()) == (0, 0)
    player = User.objects.get(is_guest=True)
    assert browser_of(player).get(f"/games/{game}").status_code == 200
    call_command("verify")
    delete_player(player)
    assert [model.objects.count() for model in (Club, Tournament, Contest)] == [0, 0, 0]
