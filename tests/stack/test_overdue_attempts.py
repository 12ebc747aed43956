"""The worker ends an attempt by the same path as any command, so its watchers hear of it."""

import sqlite3
import sys
from contextlib import closing

from tests.support.client import Player
from tests.support.server import MANAGE, ROOT
from tests.support.stack import Worker

# The sweep would find the change in the database, even if nothing had told the server of it.
WITHOUT_SWEEP = f"""
import os, runpy, sys, django
sys.path.insert(0, {str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
django.setup()
from games.play import game_cache
game_cache.SWEEP_SECONDS *= 10_000
runpy.run_path({MANAGE[1]!r}, run_name="__main__")
"""
SCRIPT = sys.executable, "-c", WITHOUT_SWEEP


def heard_after_the_deadline(server):
    """The next frame of a socket whose attempt has become overdue."""
    player = Player(server)
    contest = player.http.post("contests", json={"deal": 1}).json()["id"]
    game = player.http.post(f"contests/{contest}/attempt").json()["id"]
    with player.socket(game) as watcher:
        with closing(sqlite3.connect(server.data_dir / "freecell.db", timeout=20)) as database:
            database.execute("UPDATE games_contest SET closes_at = '2001-01-01 00:00:00'")
            database.commit()
        return watcher.receive(60)


def test_the_worker_in_serve_tells_that_servers_sockets_without_redis(start_server):
    assert heard_after_the_deadline(start_server(script=SCRIPT))["forced"] == "out_of_time"


def test_a_worker_of_its_own_tells_the_servers_through_redis(redis, start_server):
    server = start_server(script=SCRIPT, options=["--no-worker"], REDIS_URL=redis.url)
    with Worker(server):
        assert heard_after_the_deadline(server)["forced"] == "out_of_time"
