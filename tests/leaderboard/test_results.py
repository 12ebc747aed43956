"""The streak and the par that a winner is told."""

from contests.models import Contest
from curation.models import RatedDeal
from tests.support.rest import refusal
from tests.support.worker import do_some_work


def test_a_result_has_the_streak_that_stood_when_its_game_ended(guest, win, clock):
    games = [win(guest), win(guest)]
    games.append(win(guest, difficulty="hard"))
    lost = guest.play(guest.post("games", deal=1).json(), ["1a"])
    games.append(guest.command(lost, "abandon").json()["id"])
    games += [win(guest), win(guest), win(guest)]
    streaks = [guest.get(f"results/{game}").json()["streak"] for game in games]
    assert streaks == [1, 2, 1, 0, 1, 2, 3]


def test_par_is_the_reviews_and_is_not_help(guest, win):
    game = win(guest, difficulty="hard")
    par = guest.get(f"games/{game}/par").json()["par"]
    again = win(guest, difficulty="hard")
    assert guest.get(f"results/{again}").json()["listing"]["clean"]
    while (review := guest.get(f"games/{game}/review")).status_code == 202:
        do_some_work()
    assert par == review.json()["par"] > 52


def test_there_is_no_par_before_the_win(guest):
    game = guest.post("games", deal=1).json()["id"]
    assert refusal(guest.get(f"games/{game}/par")) == (404, "not_found")


def test_a_sealed_deal_has_no_par(collections, guest, win, new_account):
    def pars():
        return [guest.get(path).json()["par"] for path in (f"games/{game}/par", f"results/{game}")]

    number = guest.get("collections/relaxed").json()["deals"][0]
    game = win(guest, deal=number, difficulty="relaxed")
    assert pars() == [RatedDeal.objects.get(pk=number).par] * 2
    contest = new_account().post("contests", difficulty="easy").json()["id"]
    Contest.objects.filter(pk=contest).update(deal=number)
    assert pars() == [None, None]
