import asyncio
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection, transaction

from games.models import Game
from games.store import giving_way
from games.store.threads import writing


@pytest.fixture
def moves_waiting(store, monkeypatch):
    monkeypatch.setattr(giving_way, "LONGEST_WAIT_SECONDS", 3600)
    giving_way.moves_are_waiting()
    yield
    giving_way.moves_were_answered(more_are_waiting=False)


def count_games():
    try:
        return Game.objects.count()
    finally:
        connection.close()


def test_a_query_waits_for_one_commit_even_if_more_follow(moves_waiting):
    with ThreadPoolExecutor(1) as thread:
        count = thread.submit(count_games)
        with pytest.raises(TimeoutError):
            count.result(0.2)
        for _ in range(100):  # on PostgreSQL, opening the connection may be a query too
            giving_way.moves_were_answered(more_are_waiting=True)
            if wait([count], 0.1).done:
                break
        assert count.result(0) == 0


def test_the_writer_and_the_rest_of_a_transaction_do_not_wait(moves_waiting):
    assert asyncio.run(writing.run(Game.objects.count)) == 0
    giving_way.moves_were_answered(more_are_waiting=False)
    with transaction.atomic():
        giving_way.moves_are_waiting()
        assert Game.objects.count() == 0


def test_a_commit_that_hangs_holds_up_no_query(moves_waiting, monkeypatch):
    monkeypatch.setattr(giving_way, "LONGEST_WAIT_SECONDS", 0.003)
    assert Game.objects.count() == 0
