"""The analysis board is offered, refused and counted as help exactly as a review is."""

import pytest
from django.test import Client

from contests.models import Contest
from games.formats.boards import write_board
from games.models import Help
from games.rules.board import Board
from games.rules.deals import deal
from tests.support.games import StoredGame
from tests.support.rest import refusal

OFFER = 'aria-controls="analysis-pane">'


@pytest.fixture
def player(new_account):
    return new_account()


def is_offered(player, game):
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(player.user)
    page = browser.get(f"/games/{game}/replay")
    assert page.status_code == 200
    return OFFER in page.text


def expect_refused(player, game, reason):
    assert not is_offered(player, game)
    assert refusal(player.post(f"games/{game}/analysis")) == (403, reason)
    assert refusal(player.get(f"games/{game}/review")) == (403, reason)


def test_asking_counts_as_help_once_and_the_offer_does_not(player):
    game = player.post("games", deal=1).json()["id"]
    assert is_offered(player, game)
    assert not Help.objects.exists()
    assert [player.post(f"games/{game}/analysis").status_code for _ in range(2)] == [204, 204]
    assert Help.objects.get().layout == deal(1).fingerprint()


def test_another_players_game_must_be_over(player):
    game = StoredGame(1).play("1a")
    expect_refused(player, game.id, "game_not_over")
    assert is_offered(player, game.abandon().id)


def test_a_sealed_deal_is_refused_even_with_its_columns_reordered(player, host):
    contest = host.post("contests", kind="friend").json()["id"]
    number = Contest.objects.get(pk=contest).deal
    layout = deal(number)
    reordered = Board(layout.columns[::-1], layout.cells)
    games = [
        player.post("games", deal=number).json()["id"],
        player.post("imports", board=write_board(reordered)).json()["id"],
    ]
    for game in games:
        expect_refused(player, game, "no_assistance")
    host.post(f"contests/{contest}/close")
    assert all(is_offered(player, game) for game in games)


def test_it_waits_for_the_end_of_the_viewers_own_attempt(player, contest):
    own = player.post("games", deal=1, difficulty="hard").json()["id"]
    attempt = player.post(f"contests/{contest}/attempt").json()
    for game in own, attempt["id"]:
        expect_refused(player, game, "no_assistance")
    assert not Help.objects.exists()
    player.command(attempt, "abandon")
    assert is_offered(player, own)
