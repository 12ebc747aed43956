from django.core.management import call_command

from contests.secrecy import MOST_OPEN_AT_CHOSEN_DEALS
from games.formats.boards import write_board
from games.models import Game
from games.rules.deals import deal
from games.rules.moves import play
from tests.browser.positions import BLOCKING
from tests.support.contests import begin, column
from tests.support.games import StoredGame
from tests.support.rest import refusal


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
        guest.post(f"games/{own}/hint", verdict_only=True),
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


def test_a_contest_counts_towards_no_board_record_or_collection(collections, host, finish):
    number = host.get("collections/relaxed").json()["deals"][0]
    finish(host, host.post("contests", difficulty="relaxed", deal=number).json()["id"])
    assert host.get("leaderboards/relaxed", wins="all").json()["results"] == []
    assert host.get("records").json()["relaxed"]["played"] == 0
    assert host.get("collections/relaxed").json()["won"] == []
    call_command("verify")


def test_the_players_own_game_waits_paused(guest, contest):
    own = guest.post("table").json()["id"]
    guest.play(begin(guest, contest), ["1a"])
    back = guest.post("table").json()
    assert (back["id"], back["status"]) == (own, "paused")


def test_every_open_attempt_is_guarded_however_many_there_are(host, guest, clock):
    def enter(**terms):
        clock.shift(1)
        contest = host.post("contests", difficulty="easy", **terms).json()["id"]
        return guest.post(f"contests/{contest}/attempt")

    first = guest.post("games", deal=1).json()["id"]
    assert {enter(deal=n + 1).status_code for n in range(MOST_OPEN_AT_CHOSEN_DEALS)} == {201}
    assert refusal(enter(deal=617)) == (409, "too_many_attempts")
    assert enter().status_code == 201
    assert refusal(guest.post(f"games/{first}/hint")) == (403, "no_assistance")
