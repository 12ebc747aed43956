"""What curators can see of puzzles, and do with them."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.models import User
from games.domain.difficulties import HARD
from games.models import Help
from tests.support.games import StoredGame
from tests.support.puzzles import store_puzzles, try_next
from training.models import StoredPuzzle
from training.puzzles.playing import next_puzzle

PUZZLES = "/admin/training/storedpuzzle/"


def listed(client, **query):
    return [each.pk for each in client.get(PUZZLES, query).context["cl"].result_list]


def act(client, action, puzzle_id):
    return client.post(PUZZLES, {"action": action, "_selected_action": [puzzle_id]})


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "1400-1600"}, ["p1"]),
        ({"q": "p2"}, ["p2"]),
        ({"theme": "dig-out"}, ["p0"]),
        ({"source": "own"}, []),
    ],
)
def test_the_list_is_searched_and_filtered(curator, query, found):
    store_puzzles(3, [1000, 1500, 2000])
    StoredPuzzle.objects.filter(pk="p0").update(theme="dig-out")
    assert listed(curator, **query) == found


def test_a_withdrawn_puzzle_is_not_dealt_until_it_is_restored(new_account, curator):
    store_puzzles(1)
    player = new_account()
    for _ in range(2):
        act(curator, "withdraw", "p0")
    assert LogEntry.objects.count() == 1
    assert player.post("puzzles/next").json()["reason"] == "no_puzzle"
    act(curator, "restore", "p0")
    try_next(player, solving=True)
    page = curator.get(f"{PUZZLES}p0/change/")
    assert "First tries solved: 1 of 1" in page.text
    assert page.context["solution"]["line"] == StoredPuzzle.objects.get().puzzle.solution


def test_a_curator_is_not_shown_the_solution_of_their_own_open_puzzle(store, curator):
    store_puzzles(1)
    next_puzzle(User.objects.get(username="curator").pk)
    assert curator.get(f"{PUZZLES}p0/change/").context["solution"]["line"] == []


def test_a_puzzle_from_a_private_game_is_hidden_from_curators(store, curator, superuser):
    game = StoredGame(deal=617).play("1a").abandon()
    store_puzzles(1, owner=game.player, source_game_id=game.id)
    assert curator.get(f"{PUZZLES}p0/change/").status_code == 200
    User.objects.filter(pk=game.player.pk).update(private_games=True)
    assert (listed(curator), listed(superuser)) == ([], ["p0"])
    assert curator.get(f"{PUZZLES}p0/change/").status_code == 302
    act(curator, "withdraw", "p0")
    assert not StoredPuzzle.objects.get().is_withdrawn


def test_a_players_puzzle_is_help_with_its_deal_at_its_number_of_cells(store, curator):
    game = StoredGame(617, HARD).play("1a").abandon()
    store_puzzles(1, owner=game.player, source_game_id=game.id)
    curator.get(f"{PUZZLES}p0/change/")
    assert Help.objects.get().layout == game.state.dealt.layout.fingerprint()


def test_an_upgrade_lets_existing_curators_withdraw_puzzles(curator):
    store_puzzles(1)
    Permission.objects.filter(content_type__app_label="training").delete()
    assert curator.get(PUZZLES).status_code == 403
    import_module("training.migrations.0003_let_curators_see_puzzles").grant(apps, None)
    act(curator, "withdraw", "p0")
    assert StoredPuzzle.objects.get().is_withdrawn
