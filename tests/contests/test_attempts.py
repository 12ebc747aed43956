from datetime import timedelta

import pytest
from django.core.management import call_command

from contests.overdue import end_overdue_attempts
from games.formats.boards import write_board
from games.models import Game
from games.rules.deals import deal
from games.rules.moves import play
from leaderboard.models import Result
from tests.accounts.visitor import Visitor
from tests.browser.positions import BLOCKING
from tests.support.games import StoredGame
from tests.support.rest import Rest, refusal


def begin(player, contest, **fields):
    return player.post(f"contests/{contest}/attempt", **fields).json()


def column(player, contest, field, rows="results"):
    return [row[field] for row in player.get(f"contests/{contest}").json()[rows]]


def test_asking_again_finds_the_same_attempt_even_after_it_is_over(guest, contest):
    first = guest.post(f"contests/{contest}/attempt")
    guest.command(first.json(), "abandon")
    again = guest.post(f"contests/{contest}/attempt")
    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["id"], again.json()["status"]) == (first.json()["id"], "abandoned")
    assert Game.objects.count() == 1


def test_every_kind_of_assistance_is_refused_until_the_attempt_is_over(guest, contest):
    state = guest.play(begin(guest, contest), ["1a"])
    game = f"games/{state['id']}"
    answers = [
        *(guest.command(state, kind) for kind in ("undo", "redo", "pause")),
        guest.post(f"{game}/hint"),
        guest.get(f"{game}/review"),
        guest.post(f"{game}/branch", moves=1),
        guest.post(f"{game}/restart"),
    ]
    assert {refusal(answer)[1] for answer in answers} == {"no_assistance"}
    assert guest.get(game).json()["version"] == 2
    assert not state["can_undo"]
    guest.command(state, "abandon")
    assert guest.get(f"{game}/review").status_code == 202
    for practice in guest.post(f"{game}/branch", moves=1), guest.post(f"{game}/restart"):
        assert (practice.json()["deal"], practice.json()["contest"]) == (1, None)


def test_no_other_game_of_the_deal_gives_help_meanwhile(guest, contest):
    theirs = StoredGame(1).play("1a").abandon()
    own, unrelated = (guest.post("games", deal=n, difficulty="hard").json()["id"] for n in (1, 2))
    begin(guest, contest)
    answers = [
        guest.post(f"games/{own}/hint"),
        guest.get(f"games/{own}/review"),
        guest.get(f"games/{theirs.id}/replay"),
        guest.post("imports", board=write_board(play(deal(1), ["1a", "2b"]))),
    ]
    assert {refusal(answer) for answer in answers} == {(403, "no_assistance")}
    assert guest.get(f"games/{own}").json()["hints"] == 0
    assert guest.post(f"games/{unrelated}/hint").status_code == 200


def test_being_blocked_ends_the_attempt(guest, contest):
    state = guest.play(begin(guest, contest), BLOCKING)
    assert (state["status"], state["forced"], state["head"]) == ("abandoned", "blocked", "r4")
    assert refusal(guest.command(state, move="ab")) == (409, "game_over")
    assert column(guest, contest, "status", "others") == ["blocked"]


def test_wins_rank_by_moves_then_time_on_a_clock_with_no_cap(contest, new_account, finish, host):
    slow, wasteful, quick = new_account(), new_account(), new_account()
    finish(slow, contest, seconds=900)
    finish(wasteful, contest, seconds=10, detours=1)
    finish(quick, contest, seconds=60)
    assert column(host, contest, "seconds") == [60, 900, 10]
    assert column(host, contest, "rank") == [1, 2, 3]
    own = [each.get(f"contests/{contest}").json()["you"] for each in (quick, slow, wasteful)]
    assert [row["rank"] for row in own] == [1, 2, 3]


def test_a_contest_counts_towards_no_board_record_or_collection(collections, host, finish):
    number = host.get("collections/relaxed").json()["deals"][0]
    finish(host, host.post("contests", difficulty="relaxed", deal=number).json()["id"])
    assert host.get("leaderboards/relaxed", wins="all").json()["results"] == []
    assert host.get("records").json()["relaxed"]["played"] == 0
    assert host.get("collections/relaxed").json()["won"] == []
    call_command("verify")


def test_whoever_chose_played_or_watched_the_deal_is_marked(contest, host, new_account, clock):
    played, watched, fresh = new_account(), new_account(), new_account()
    watched.get(f"games/{played.post('games', deal=1, difficulty='hard').json()['id']}")
    watched.get(f"games/{StoredGame(1).id}")
    clock.shift(1)
    for player in host, played, watched, fresh:
        state = begin(player, contest)
    clock.shift(1)
    fresh.command(state, "abandon")
    fresh.post("games", deal=1)
    assert column(host, contest, "marked", "others") == ["chose", "played", "played", None]


def test_the_players_own_game_waits_paused(guest, contest):
    own = guest.post("table").json()["id"]
    guest.play(begin(guest, contest), ["1a"])
    back = guest.post("table").json()
    assert (back["id"], back["status"]) == (own, "paused")


def test_after_the_close_nobody_enters_and_open_attempts_have_an_hour(contest, clock, finish):
    late, slow, gone = (Rest.guest() for _ in range(3))
    clock.shift(timedelta(days=7, minutes=-1))
    states = [begin(player, contest) for player in (late, slow, gone)]
    clock.shift(120)
    assert refusal(Rest.guest().post(f"contests/{contest}/attempt")) == (409, "contest_closed")
    finish(late, contest)
    assert not end_overdue_attempts()
    clock.shift(3600)
    too_late = slow.command(states[1], move="1a").json()
    assert (too_late["moves"], too_late["forced"]) == (0, "out_of_time")
    assert end_overdue_attempts()
    assert column(late, contest, "status", "others") == ["out_of_time"] * 2
    assert column(late, contest, "status") == ["won"]


@pytest.mark.parametrize("first", ["guest", "account"])
def test_the_earlier_attempt_stands_when_a_guest_signs_in(contest, clock, host, first):
    devices = {"guest": Visitor(), "account": Visitor()}
    devices["guest"].api("session")
    devices["account"].sign_up("twice")
    games = []
    for who in sorted(devices, key=lambda who: who != first):
        games.append(devices[who].api(f"contests/{contest}/attempt").json()["id"])
        clock.shift(1)
    devices["guest"].sign_in("twice")
    assert column(host, contest, "game", "others") == games[:1]
    assert devices["guest"].api(f"contests/{contest}/attempt").json()["id"] == games[0]
    assert end_overdue_attempts()
    assert [result.pk for result in Result.with_contests.all()] == games[1:]


def test_a_private_players_row_has_no_game(contest, new_account, finish, host):
    private = new_account(private_games=True)
    game = finish(private, contest)["id"]
    assert (column(host, contest, "game"), column(private, contest, "game")) == ([None], [game])


def test_long_standings_come_in_pages(contest, host, finish, monkeypatch):
    monkeypatch.setattr("contests.standings.summaries.ROWS_A_PAGE", 2)
    for seconds in 30, 10, 20:
        finish(Rest.guest(), contest, seconds)
    first = host.get(f"contests/{contest}").json()
    second = host.client.get(first["next"]).json()
    assert [(row["rank"], row["seconds"]) for row in second["results"]] == [(3, 30)]
    assert (first["entrants"], second["next"]) == (3, None)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"difficulty": "nasty"}, "not a difficulty"),
        ({"deal": 0}, "8,589,934,591"),
        ({"closes_at": "2027-01-06T11:00:00Z"}, "in the future"),
        ({"closes_at": "2027-01-07T11:00:00"}, "time zone"),
        ({"closes_at": "2027-01-07T11:00:00Z", "kind": "race"}, "A race takes no"),
        ({"kind": "daily"}, "kind"),
        ({"title": "a\x00"}, "title"),
        ({"title": "a\n"}, "title"),
    ],
)
def test_a_bad_contest_is_refused_with_its_cause(host, body, cause):
    response = host.post("contests", body)
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_a_player_finds_the_contests_that_they_made_or_entered(contest, host, guest):
    begin(guest, contest)
    guest.post("contests", deal=2)
    listed = [each.get("contests").json()["results"] for each in (host, guest)]
    assert [(each["id"], each["your_status"]) for each in listed[0]] == [(contest, None)]
    assert {each["your_status"] for each in listed[1]} == {"playing", None}
