"""A win that was answered reaches the leaderboards, whatever happens before it is taken in."""

import httpx

from tests.stack.test_backups import manage, pipe, query, win
from tests.support.client import Player
from tests.support.data_dirs import with_static_files
from tests.support.processes import wait_until
from tests.support.server import Server


def queued(server):
    return [game for [game] in query(server, "SELECT game_id FROM games_endedgame ORDER BY id")]


def test_a_queued_win_survives_a_crash_and_a_restore(server, database_url, request, tmp_path):
    def site(name, url, *options):
        return Server(with_static_files(server, tmp_path / name), options=options, DATABASE_URL=url)

    with site("crashed", database_url, "--no-worker") as crashed:
        game = win(Player(crashed, manage(crashed, "token", "player1", "--create").strip()))
    assert (queued(crashed), query(crashed, "SELECT * FROM leaderboard_standing")) == ([game], [])

    restored = site("restored", database_url and request.getfixturevalue("postgres").new_database())
    pipe(crashed, restored)
    assert queued(restored) == [game]
    with restored:
        wait_until(lambda: not queued(restored), "the worker")
        manage(restored, "verify")

    with crashed:
        rows = httpx.get(f"{crashed.url}/api/v1/leaderboards/easy").json()["results"]
        assert ([row["game"] for row in rows], queued(crashed)) == ([game], [])
