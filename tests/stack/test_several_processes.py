import time

from games.services.hub import SWEEP_SECONDS
from tests.support.client import Player, chain
from tests.support.processes import wait_until

# In this many moves the sweep alone would take longer than the test waits.
MOVES = ["1a", *["ab", "ba"] * 10]


def follows_promptly(playing, watching):
    started = time.monotonic()
    state = playing.ask({"type": "sync"})
    for move in chain(MOVES[bool(state["moves"]) :], state["head"]):
        version = playing.ask(move)["version"]
        assert watching.wait_for_version(version)["head"] == move["id"]
        if time.monotonic() - started > 3 * SWEEP_SECONDS:
            return False
    return True


def test_a_tab_on_another_process_follows_with_or_without_redis(start_server, postgres, redis):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    redis.stop()
    here = Player(start_server(**env))
    there = Player(start_server(**env), here.token)
    quiet, game = here.new_game(), here.new_game()

    with there.socket(quiet) as watching:
        here.send(quiet, *chain(["1a"]))
        assert watching.receive()["moves"] == 1

    with here.socket(game) as playing, there.socket(game) as watching:
        for _ in range(2):
            redis.start()
            wait_until(lambda: redis.subscribers() == 2, "both processes to subscribe")
            assert follows_promptly(playing, watching)
            redis.stop()
    assert here.server.manage("verify").returncode == 0
