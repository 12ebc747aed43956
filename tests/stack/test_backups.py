import gzip
import json
import sqlite3
import subprocess
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from tests.support import fc_solve
from tests.support.client import Player, chain, command
from tests.support.data_dirs import new_data_dir, with_static_files
from tests.support.forms import sign_up
from tests.support.server import Server


def manage(server, *arguments):
    done = server.manage(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def win(player):
    game = player.new_game()
    for move in chain(fc_solve.solution(1, 4)):
        if player.send(game, move).json()["status"] == "won":
            return game
    raise AssertionError("not won")


def query(server, statement):
    url = server.env["DATABASE_URL"]
    database = psycopg.connect(url) if url else sqlite3.connect(server.data_dir / "freecell.db")
    with closing(database), database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def contents(server):
    """Every table and trigger of an SQLite database, read without Django."""
    schema = query(server, "SELECT type, name FROM sqlite_master WHERE sql NOTNULL ORDER BY name")
    tables = {name for kind, name in schema if kind == "table"}
    tables -= {"django_migrations", "sqlite_sequence", "cache"}
    rows = {table: query(server, f"SELECT * FROM {table}") for table in tables}
    return {"schema": schema} | {
        table: {tuple(map(comparable, row)) for row in rows[table]} for table in tables
    }


def comparable(value):
    """PostgreSQL sorts the keys of a JSON field."""
    is_json_field = isinstance(value, str) and value.startswith("{") and '": ' in value
    return json.dumps(json.loads(value), sort_keys=True) if is_json_field else value


@contextmanager
def people_playing(server):
    """Games keep starting and ending, so tables copied at different moments would disagree."""
    player, done, statuses = Player(server), threading.Event(), set()

    def play():
        while not done.is_set():
            game, move = player.new_game(), command("move", move="1a")
            for each in move, command("abandon", move["id"]):
                statuses.add(player.send(game, each).status_code)

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    assert statuses == {200}


@pytest.fixture(scope="module")
def site(server, tmp_path_factory):
    """A lived-in SQLite site, with a backup made when all was still."""
    with Server(new_data_dir(server, tmp_path_factory)) as running:
        browser = httpx.Client(base_url=running.url)
        sign_up(browser, "player1")
        player = Player(running, manage(running, "token", "player1").strip())
        won = win(player)
        player.http.get("leaderboards/easy")  # empties the queue, so the worker changes nothing
        player.http.patch("preferences", json={"private_games": False}).raise_for_status()
        player.http.post("contests", json={"difficulty": "easy", "deal": 1}).raise_for_status()
        query(running, "UPDATE accounts_user SET first_name = 'tab\t, line\n, \\N and ♠'")
        query(running, "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'accounts_user'")
        backup = running.data_dir / "still.backup"
        manage(running, "backup", str(backup))
        yield SimpleNamespace(
            server=running,
            backup=backup,
            contents=contents(running),
            cookies=dict(browser.cookies),
            token=player.token,
            won=won,
        )


def pipe(source, target):
    with subprocess.Popen(
        [*source.script, "backup", "-"], env=source.env, stdout=subprocess.PIPE
    ) as backup:
        restore = [*target.script, "restore", "-"]
        subprocess.run(restore, env=target.env, stdin=backup.stdout, check=True)
    assert backup.returncode == 0


def test_every_row_survives_a_journey_through_postgresql(site, postgres, tmp_path):
    there = Server(tmp_path / "there", DATABASE_URL=postgres.new_database())
    back = Server(tmp_path / "back")
    manage(there, "restore", str(site.backup))
    pipe(there, back)
    assert contents(back) == site.contents
    assert site.contents["leaderboard_tally"]
    assert site.contents["games_contest"]
    assert query(back, "SELECT seq FROM sqlite_sequence WHERE name = 'accounts_user'") == [(500,)]
    with pytest.raises(sqlite3.IntegrityError, match="immutable"):
        query(back, "UPDATE games_event SET seq = 0")
    assert query(back, "PRAGMA journal_mode") == [("wal",)]
    migrated = Server(tmp_path / "migrated", DATABASE_URL=postgres.new_database())
    manage(migrated, "setup")
    for listing in (
        "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype <> 'c'",
        "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'",
    ):
        assert sorted(query(there, listing)) == sorted(query(migrated, listing))


def test_a_site_moves_to_postgresql_and_back_while_people_play(site, server, postgres, tmp_path):
    moved = Server(with_static_files(server, tmp_path / "pg"), DATABASE_URL=postgres.new_database())
    with people_playing(site.server):
        pipe(site.server, moved)
    back = Server(tmp_path / "back")
    with moved:
        assert "player1" in httpx.get(f"{moved.url}/account/", cookies=site.cookies).text
        assert Player(moved, site.token).state(site.won)["status"] == "won"
        [(tallied,)] = query(moved, "SELECT sum(best_of_all) FROM leaderboard_tally")
        sign_up(httpx.Client(base_url=moved.url), "player2")
        win(Player(moved, manage(moved, "token", "player2").strip()))
        httpx.get(f"{moved.url}/api/v1/leaderboards/easy")  # takes the win from the queue
        assert query(moved, "SELECT sum(best_of_all) FROM leaderboard_tally") == [(2 * tallied,)]
        assert query(moved, "SELECT id > 500 FROM accounts_user WHERE username = 'player2'")[0][0]
        with people_playing(moved):
            pipe(moved, back)
    for statement in "UPDATE games_event SET seq = 0", "UPDATE games_game SET owner_id = 0":
        with pytest.raises(psycopg.IntegrityError):
            query(moved, statement)
    manage(moved, "verify")
    manage(back, "verify")


def test_a_backup_is_private_and_nothing_is_overwritten(site):
    assert site.backup.stat().st_mode & 0o077 == 0
    assert "exists already" in site.server.manage("backup", str(site.backup)).stderr
    refused = site.server.manage("restore", str(site.backup))
    assert refused.returncode == 1
    assert "is not empty" in refused.stderr


def test_a_backup_cut_short_restores_nothing(site, database_url, tmp_path):
    target, cut = Server(tmp_path, DATABASE_URL=database_url), tmp_path / "cut.backup"
    cut.write_bytes(site.backup.read_bytes()[:-4])
    assert "not a whole FreeCell backup" in target.manage("restore", str(cut)).stderr
    tables = "pg_tables WHERE schemaname = 'public'" if database_url else "sqlite_master"
    assert query(target, f"SELECT * FROM {tables}") == []


def test_a_backup_of_an_older_release_is_migrated_and_of_a_newer_refused(tmp_path):
    old, new, backup = Server(tmp_path / "old"), Server(tmp_path / "new"), tmp_path / "old.backup"
    manage(old, "migrate", "accounts")
    manage(old, "backup", str(backup))
    header, *rest = gzip.decompress(backup.read_bytes()).splitlines(keepends=True)
    newer = json.loads(header) | {"migrations": [["games", "9999_later"]]}
    (tmp_path / "newer").write_bytes(gzip.compress(json.dumps(newer).encode() + b"\n" + rest[-1]))
    assert "newer release" in new.manage("restore", str(tmp_path / "newer")).stderr
    manage(new, "restore", str(backup))
    assert query(new, "SELECT count(*) FROM games_collection") == [(3,)]
