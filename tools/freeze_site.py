"""Writes a backup with a guest, a curator and a moderator, and the cookies that sign them in.

`python -m tools.freeze_site FOLDER [MANAGE_PY]` can be given another release's `manage.py`.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.server import MANAGE, Server

PASSWORD = "seven of clubs"
APPOINT = """
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group, Permission
users = get_user_model().objects
users.filter(is_guest=False).update(is_staff=True)
curator, moderator = users.get(username="curator"), users.get(username="moderator")
curator.groups.add(Group.objects.get())
moderator.user_permissions.set(Permission.objects.filter(content_type__app_label="leaderboard"))
kind = Permission.objects.get(codename="view_collection").content_type
LogEntry.objects.create(
    user=curator, content_type=kind, object_id="1", action_flag=CHANGE,
    change_message="Looked it over.",
)
"""


def post(browser: httpx.Client, path: str, **form: str) -> httpx.Response:
    browser.get("/account/sign-up")
    [token] = [value for name, value in browser.cookies.items() if "csrf" in name]
    answer = browser.post(path, data=form, headers={"X-CSRFToken": token})
    assert not answer.is_error, answer.text
    return answer


def freeze(folder: Path, script: tuple[str, ...]) -> None:
    with TemporaryDirectory() as data_dir, Server(data_dir, script) as server:
        browsers = {
            each: httpx.Client(base_url=server.url) for each in ("guest", "curator", "moderator")
        }
        post(browsers["guest"], "/api/v1/session")
        game = post(browsers["guest"], "/api/v1/table").json()["id"]
        for name in "curator", "moderator":
            post(browsers[name], "/account/sign-up", username=name, password1=PASSWORD)
        server.manage("shell", "--command", APPOINT).check_returncode()
        with closing(sqlite3.connect(server.data_dir / "freecell.db")) as database, database:
            database.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        server.manage("backup", str(folder / "site.backup")).check_returncode()
    cookies = {name: dict(browser.cookies) for name, browser in browsers.items()}
    (folder / "visitors.json").write_text(json.dumps({"game": game, "cookies": cookies}, indent=2))


if __name__ == "__main__":
    freeze(Path(sys.argv[1]).resolve(), (sys.executable, *sys.argv[2:]) if sys.argv[2:] else MANAGE)
