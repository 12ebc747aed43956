"""What each release stored must open, whole, in this one. `tools.freeze_format` adds a folder."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import httpx
import pytest
from django.apps import apps

from games.domain.events import Event, Forced, Origin, Policy, Terms
from tests.support.client import Player, command
from tests.support.server import Server, clock_at

FORMATS = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))
# The site never writes to these tables of django-allauth's.
UNUSED_TABLES = {"account_emailaddress", "account_emailconfirmation"}


def unpacked(path):
    return gzip.decompress(path.read_bytes()).decode()


def expected_of(folder):
    return json.loads(unpacked(folder / "answers.json.gz"))


def clock_of(expected):
    """Format 1 has nothing that depends on the time, and so no clock."""
    return clock_at(expected["read_at"]) if "read_at" in expected else {}


def database_of(folder, file=":memory:"):
    database = sqlite3.connect(file)
    database.executescript(unpacked(folder / "freecell.sql.gz"))
    return closing(database)


def as_far_as(known, answer):
    """Without the fields that later releases have added."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {name: as_far_as(known[name], answer[name]) for name in known if name in answer}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return list(map(as_far_as, known, answer))
    return answer


def assert_reads_the_same(server, expected):
    for reader in expected, *expected.get("others", ()):
        http = Player(server, reader["token"]).http
        for path, known in reader["answers"].items():
            assert as_far_as(known, http.get(path).json()) == known, path


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_database_opens_reads_the_same_and_plays_on(folder, start_server, data_dir):
    with database_of(folder, data_dir / "freecell.db"):
        expected = expected_of(folder)
    server = start_server(**clock_of(expected))
    assert_reads_the_same(server, expected)
    member = Player(server, expected["token"])
    waiting = member.http.post("table", json={"deal": 2, "difficulty": "hard"}).json()
    assert member.send(waiting["id"], command("redo", waiting["head"])).json()["moves"] == 2
    assert server.manage("verify").returncode == 0


def test_the_latest_format_has_a_row_in_every_table():
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    with database_of(FORMATS[-1]) as database:
        stored = tables & {name for [name] in database.execute("SELECT name FROM sqlite_master")}
        filled = {name for name in stored if database.execute(f"SELECT 1 FROM {name}").fetchone()}
    assert tables - filled == UNUSED_TABLES


def test_the_latest_format_has_every_field_of_every_type_of_event():
    with database_of(FORMATS[-1]) as database:
        rows = database.execute("SELECT type, payload FROM games_event").fetchall()
    events = [json.loads(payload) | {"type": kind} for kind, payload in rows]

    def unused_fields(kind, stored):
        used = {name for each in stored for name, value in each.items() if value}
        return set(kind.__struct_fields__) - used

    for kind in get_args(Event):
        stored = [each for each in events if each["type"] == kind.__struct_config__.tag]
        assert stored, kind
        assert unused_fields(kind, stored) <= {"unseen_ms"}, kind
    assert any(each.get("unseen_ms") for each in events)
    policies = [each["policy"] for each in events if "policy" in each]
    assert not unused_fields(Policy, policies)
    assert not unused_fields(Terms, [each["contest"] or {} for each in policies])
    assert {each["origin"] for each in policies} == set(get_args(Origin))
    assert {each.get("forced") for each in events} == {None, *get_args(Forced)}


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_restored_backup_keeps_its_guests_and_its_staff(folder, database_url, data_dir):
    visitors = json.loads((folder / "visitors.json").read_text())
    expected = expected_of(folder)
    server = Server(data_dir, DATABASE_URL=database_url, **clock_of(expected))
    server.manage("restore", str(folder / "site.backup")).check_returncode()

    def get(who, path):
        return httpx.get(server.url + path, cookies=visitors["cookies"][who])

    with server:
        if folder.name != "1":  # whose backup is of another site than its answers
            assert_reads_the_same(server, expected)
        assert get("guest", f"/api/v1/games/{visitors['game']}").json()["yours"]
        for path, allowed, refused in [
            ("/admin/curation/collection/1/retire/", "curator", "moderator"),
            ("/admin/curation/candidatesearch/add/", "curator", "moderator"),
            ("/admin/games/game/", "curator", "moderator"),
            ("/admin/leaderboard/ban/add/", "moderator", "curator"),
        ]:
            assert (get(allowed, path).status_code, get(refused, path).status_code) == (200, 403)
        assert "Looked it over." in get("curator", "/admin/curation/collection/1/history/").text
    assert server.manage("verify").returncode == 0
