"""No way of getting help on a deal leads to a clean win of it."""

import pytest
from django.core.management import call_command

from accounts.models import User
from games.formats.boards import write_board
from games.jobs.chores import merge_guest
from games.rules.deals import deal
from games.rules.moves import play
from leaderboard.models import BestWin, Result
from tests.support import fc_solve
from tests.support.rest import Rest


def listed_under(game):
    def filters():
        boards = {
            wins: Rest().get("leaderboards/easy", wins=wins) for wins in ("first", "clean", "all")
        }
        return [wins for wins, page in boards.items() if game in page.text]

    live = filters()
    call_command("verify")
    BestWin.objects.all().delete()
    Result.objects.all().delete()
    call_command("rebuild")
    assert filters() == live
    return live


def hinted(player, **choice):
    state = player.post("games", **{"deal": 1} | choice).json()
    assert player.post(f"games/{state['id']}/hint").status_code == 200
    return state


def sign_in(account):
    merge_guest(User.objects.get(is_guest=True).pk, account.user)


@pytest.fixture
def player(new_account):
    return new_account()


def test_an_unaided_first_try_is_on_every_board(player, win):
    hinted(player, deal=2)
    hinted(player, difficulty="hard")
    game = win(player)
    assert listed_under(game) == ["first", "clean", "all"]
    listing = player.get(f"results/{game}").json()["listing"]
    assert listing["ranks"] == [{"by": "score", "wins": "clean", "rank": 1, "this_game": True}]


def test_a_second_try_is_clean_but_not_first(player, win, clock):
    player.post("games", deal=1)
    clock.shift(1)
    assert listed_under(win(player)) == ["clean", "all"]


def test_a_hint_in_the_game(player, win):
    game = win(player, state=hinted(player))
    assert listed_under(game) == ["all"]
    assert "hint" in player.get(f"results/{game}").json()["listing"]["why"]


def test_a_hint_then_a_restart(player, win):
    state = player.play(hinted(player), ["1a"])
    assert listed_under(win(player, state=player.post(f"games/{state['id']}/restart").json())) == [
        "all"
    ]


def test_a_hint_in_another_game_of_the_same_number(player, win):
    begun_first = player.post("games", deal=1).json()
    hinted(player)
    assert listed_under(win(player, state=begun_first)) == ["all"]


def test_a_hint_as_a_guest_who_signs_in_after_the_win(player, guest, win):
    hinted(guest)
    game = win(player)
    assert listed_under(game) == ["first", "clean", "all"]
    sign_in(player)
    assert listed_under(game) == ["all"]


def test_a_guest_who_had_help_is_told_where_the_win_will_be_listed(guest, win):
    hinted(guest)
    assert "All wins" in guest.get(f"results/{win(guest)}").json()["listing"]["why"]


def test_a_hint_in_the_account_and_a_win_as_a_guest(player, guest, win):
    hinted(player)
    game = win(guest)
    assert (listed_under(game), guest.get(f"results/{game}").json()["listing"]["status"]) == (
        [],
        "guest",
    )
    sign_in(player)
    assert listed_under(game) == ["all"]


@pytest.mark.parametrize(
    "path", ["", "/events", "/replay", "/review", "/export.txt", "/export.json"]
)
def test_watching_someone_elses_game(player, guest, win, path):
    player.get(f"games/{win(guest)}{path}")
    assert listed_under(win(player)) == ["all"]


def test_a_review_of_ones_own_earlier_try(player, win):
    state = player.play(player.post("games", deal=1).json(), ["1a"])
    player.get(f"games/{state['id']}/review")
    assert listed_under(win(player)) == ["all"]


@pytest.mark.parametrize("moves", [[], ["6a", "6b", "6h", "6h"]])
def test_a_hint_on_a_pasted_copy_of_the_board(player, win, moves):
    state = player.post("games", deal=1).json()
    copy = player.post("imports", board=write_board(play(deal(1), moves))).json()
    player.post(f"games/{copy['id']}/hint")
    assert listed_under(win(player, state=state)) == ["all"]


def test_an_imported_win_is_on_no_board_and_is_help_with_the_real_one(player, win):
    imported = player.post("imports", deal=1, solution=" ".join(fc_solve.solution(1))).json()
    assert (imported["status"], listed_under(imported["id"])) == ("won", [])
    assert listed_under(win(player)) == ["all"]


def test_a_pasted_position_of_another_deal_is_no_help(player, win):
    state = player.post("games", deal=1).json()
    player.post("imports", board=write_board(play(deal(2), ["1a"])))
    assert listed_under(win(player, state=state)) == ["first", "clean", "all"]


def test_seeing_ones_own_game_before_signing_in_is_no_help(player, guest, win):
    state = player.post("games", deal=1).json()
    guest.get(f"games/{state['id']}")
    sign_in(player)
    assert listed_under(win(player, state=state)) == ["first", "clean", "all"]


def test_help_after_a_win_leaves_it_clean_and_a_better_helped_win_stands_beside_it(player, win):
    clean = win(player, seconds=100)
    player.get(f"games/{clean}")
    helped = win(player, seconds=50, state=hinted(player))
    assert (listed_under(clean), listed_under(helped)) == (["first", "clean"], ["all"])


def test_importing_a_game_that_lasted_overnight_leaves_an_earlier_win_alone(
    new_account, clock, win, monkeypatch
):
    monkeypatch.setattr("games.api.importing.SHORT_TEXT", 10_000)  # the side process has no `clock`
    player, other = new_account(), new_account()
    overnight = other.post("games", deal=1).json()
    clock.shift(12 * 60 * 60)
    other.play(overnight, ["1a"])
    export = other.get(f"games/{overnight['id']}/export.json").text
    game = win(player)
    clock.shift(60)
    assert player.post("imports", solution=export).status_code == 201
    assert listed_under(game) == ["first", "clean", "all"]
