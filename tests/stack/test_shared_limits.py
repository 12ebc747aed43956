"""Two processes' counts, pooled in a real Redis one round at a time."""

import signal
import time

import pytest

from accounts import pooling
from accounts.counting import Holdings, Windows
from accounts.pooling import Pool
from tests.support.client import Player, chain


class Process:
    def __init__(self, redis, seconds=600):
        self.uses, self.held = Windows(5, seconds), Holdings(3)
        self.round = Pool(redis.url, {"uses": self.uses, "held": self.held}).reconcile

    def allowed(self, tries, who="ann"):
        """Slowly, with a round after each try."""
        return sum((self.uses.use(who), self.round())[0] for _ in range(tries))

    def taken(self, tries):
        return sum((self.held.take("ann"), self.round())[0] for _ in range(tries))


@pytest.fixture
def pair(redis):
    return Process(redis), Process(redis)


def test_a_rate_is_spent_by_all_processes_together(pair):
    here, there = pair
    assert (here.allowed(3), there.allowed(9), there.allowed(9, "bob")) == (3, 2, 5)


def test_a_shared_window_ends(redis):
    here = Process(redis, seconds=0.3)
    while here.allowed(1):
        pass
    time.sleep(0.35)
    there = Process(redis)
    assert there.allowed(9) == 5


def test_a_quota_is_shared_and_frees_up(pair):
    here, there = pair
    assert (here.taken(2), there.taken(9)) == (2, 1)
    here.held.give_back("ann")
    here.round()
    there.round()
    assert there.taken(9) == 1


def test_what_a_dead_process_held_lapses(pair, monkeypatch):
    monkeypatch.setattr(pooling, "LEASE_SECONDS", 1)
    here, there = pair
    assert here.taken(3) == 3
    time.sleep(1.1)
    assert there.taken(9) == 3


def test_limits_hold_alone_without_redis_and_together_once_it_is_back(pair, redis):
    here, there = pair
    redis.stop()
    assert (here.allowed(9), here.taken(2)) == (5, 2)
    redis.start()
    here.round()
    assert there.taken(9) == 1


def test_a_redis_that_hangs_holds_up_neither_the_start_nor_play(start_server, redis):
    redis.process.send_signal(signal.SIGSTOP)
    player = Player(start_server(REDIS_URL=redis.url, FREECELL_RATE_LIMITS="on"))
    with player.socket(player.new_game()) as socket:
        started = time.monotonic()
        for move in chain(["1a", *["ab", "ba"] * 50]):
            assert socket.ask(move)["head"] == move["id"]
        # A tenth of the time that waiting for Redis would take.
        assert time.monotonic() - started < 10 * pooling.TIMEOUT_SECONDS
