"""Two processes' counts, added up in a real Redis one report at a time."""

import signal
import time

import pytest

from accounts.fair_use import limits, shared_rates
from tests.support.client import Player, chain
from tests.support.processes import wait_until


class Process:
    def __init__(self, redis, rate="5 per hour", shared=True):
        self.limit = limits.Limit("tries", rate, shared)
        self.rates = shared_rates.SharedRates(redis.url)

    def allowed(self, tries, who="ann"):
        """Counts the tries that are allowed, with a report after each."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(shared_rates, "current", self.rates)
            return sum((self.limit.allows(who), self.rates.report())[0] for _ in range(tries))


@pytest.fixture(autouse=True)
def _with_limits(settings):
    settings.RATE_LIMITS_ON = True


def test_a_rate_is_spent_by_all_processes_together(redis):
    here, there = Process(redis), Process(redis)
    assert (here.allowed(3), there.allowed(9), there.allowed(9, "bob")) == (3, 2, 5)


def test_a_rate_that_is_not_shared_is_counted_in_each_process(redis):
    assert [Process(redis, shared=False).allowed(9) for _ in range(2)] == [5, 5]


def test_a_shared_window_ends(redis):
    here, there = Process(redis, "5 per 2 seconds"), Process(redis, "5 per 2 seconds")
    here.allowed(4)
    wait_until(lambda: there.allowed(2) < 2, "a refusal")
    wait_until(lambda: there.allowed(1), "the next window")


def test_limits_hold_alone_without_redis_and_together_once_it_is_back(redis, caplog):
    here, there = Process(redis), Process(redis)
    redis.stop()
    assert here.allowed(9) == 5
    assert caplog.text.count("until Redis is back") == 1
    redis.start()
    assert (here.allowed(3, "bob"), there.allowed(9, "bob")) == (3, 2)


def test_a_redis_that_hangs_holds_up_neither_the_start_nor_play(start_server, redis):
    redis.process.send_signal(signal.SIGSTOP)
    player = Player(start_server(REDIS_URL=redis.url, FREECELL_RATE_LIMITS="on"))
    with player.socket(player.new_game()) as socket:
        started = time.monotonic()
        for move in chain(["1a", *["ab", "ba"] * 50]):
            assert socket.ask(move)["head"] == move["id"]
        # A tenth of the time that waiting for Redis would take.
        assert time.monotonic() - started < 10 * shared_rates.TIMEOUT_SECONDS
