"""What each release stored must open, whole, in this one. `tools.freeze_format` adds a folder."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import httpx
import pytest

from games.domain.events import Event
from tests.support.client import Player, command
from tests.support.server import Server

FORMATS = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))


def unpacked(path):
    return gzip.decompress(path.read_bytes()).decode()


def as_far_as(known, answer):
    """Without the fields that later releases have added."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {name: as_far_as(known[name], answer[name]) for name in known if name in answer}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return list(map(as_far_as, known, answer))
    return answer


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_database_opens_reads_the_same_and_plays_on(folder, start_server, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "freecell.db")) as database:
        database.executescript(unpacked(folder / "freecell.sql.gz"))
    expected = json.loads(unpacked(folder / "answers.json.gz"))
    server = start_server()
    member = Player(server, expected["token"])
    for path, known in expected["answers"].items():
        assert as_far_as(known, member.http.get(path).json()) == known, path
    waiting = member.http.post("table", json={"deal": 2, "difficulty": "hard"}).json()
    assert member.send(waiting["id"], command("redo", waiting["head"])).json()["moves"] == 2
    assert server.manage("verify").returncode == 0


def test_the_latest_format_has_every_type_of_event():
    answers = json.loads(unpacked(FORMATS[-1] / "answers.json.gz"))["answers"]
    streams = [answer["results"] for path, answer in answers.items() if path.endswith("/events")]
    stored = {event["type"] for stream in streams for event in stream}
    assert stored == {kind.__struct_config__.tag for kind in get_args(Event)}


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_restored_backup_keeps_its_guests_and_its_staff(folder, database_url, tmp_path):
    visitors = json.loads((folder / "visitors.json").read_text())
    server = Server(tmp_path, DATABASE_URL=database_url)
    server.manage("restore", str(folder / "site.backup")).check_returncode()

    def get(who, path):
        return httpx.get(server.url + path, cookies=visitors["cookies"][who])

    with server:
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
