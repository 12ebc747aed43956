from importlib import import_module

from django.apps import apps

from leaderboard.models import Result
from tests.support.games import play_at_once


def test_the_migration_counts_cards_home_as_the_projector_does(contest, guest, host, finish):
    state = guest.post(f"contests/{contest}/attempt").json()
    play_at_once(state["id"], ["6a", "6b", "6h", "6h"])
    guest.command(guest.get(f"games/{state['id']}").json(), "abandon")
    finish(host, contest)
    Result.with_contests.update(cards_home=None)
    import_module("leaderboard.migrations.0005_cards_home").count_cards_home(apps, None)
    assert sorted(Result.with_contests.values_list("cards_home", flat=True)) == [2, 52]
