"""Browsers with sessions: a guest, a curator and a moderator, and what the last two do."""

from typing import Any

import httpx

from tests.accounts.visitor import PASSWORD
from tests.support.cookies import csrf_token
from tests.support.forms import sign_up, submit
from tests.support.processes import wait_until
from tests.support.server import Server
from tools.freezing.visitor import Visitor

APPOINT = """
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from accounts.models import User
User.objects.filter(username__in=["curator", "moderator"]).update(is_staff=True)
User.objects.filter(username="curator").update(email="confirmed@cards.example")
curator, moderator = User.objects.get(username="curator"), User.objects.get(username="moderator")
curator.groups.add(Group.objects.get())
moderator.user_permissions.set(Permission.objects.filter(content_type__app_label="leaderboard"))
moderator.user_permissions.add(Permission.objects.get(codename="moderate_names"))
kind = Permission.objects.get(codename="view_collection").content_type
LogEntry.objects.create(
    user=curator, content_type=kind, object_id="1", action_flag=CHANGE,
    change_message="Looked it over.",
)
"""


class Browsers:
    def __init__(self, server: Server) -> None:
        self._all = {name: _new_guest(server) for name in ("guest", "curator", "moderator")}
        self._game = _post(self._all["guest"], "table").json()["id"]
        for name in "curator", "moderator":
            sign_up(self._all[name], name, email=f"{name}@cards.example")
        server.manage("shell", "--command", APPOINT).check_returncode()

    def move_to(self, server: Server) -> None:
        for browser in self._all.values():
            browser.base_url = server.url

    def as_stored(self) -> dict[str, Any]:
        """The guest's game, and the cookies that sign each browser in."""
        cookies = {name: dict(browser.cookies) for name, browser in self._all.items()}
        return {"game": self._game, "cookies": cookies}

    def merge_climbs(self, server: Server) -> None:
        """A guest on the ladder signs in as the curator, who is on it too."""
        guest = _new_guest(server)
        for browser in self._all["curator"], guest:
            _post(browser, "ladder/4/game")
        assert submit(guest, "/account/sign-in", login="curator", password=PASSWORD).is_redirect

    def curate(self, reader: Visitor) -> None:
        """Replaces the shipped Challenge collection with one that a search has found."""
        search = "/admin/curation/candidatesearch/add/"
        self._submit("curator", search, difficulty="challenge", wanted=2)
        draft = "/admin/curation/collection/4/publish/"

        def is_published() -> bool:
            submit(self._all["curator"], draft)
            return bool(reader.get("collections/challenge")["version"] == 2)

        wait_until(is_published, "a deal to publish", 180)
        reader.will_read("collections/challenge")

    def rule_on(self, game: str, action: str) -> None:
        wins = "/admin/leaderboard/result/?status=all"
        self._submit("moderator", wins, action=action, _selected_action=game)

    def ban(self, name: str) -> None:
        self._submit("moderator", "/admin/leaderboard/ban/add/", player=name, reason="A robot.")

    def rename(self, account_id: int, before: str, after: str) -> None:
        page = f"/admin/accounts/namechange/account/{account_id}/"
        self._submit("moderator", page, before=before, text=after)

    def _submit(self, who: str, page: str, **fields: object) -> None:
        answer = submit(self._all[who], page, **fields)
        assert answer.status_code == 302, answer.text


def _new_guest(server: Server) -> httpx.Client:
    browser = httpx.Client(base_url=server.url, timeout=60)
    browser.get("/account/sign-up")
    _post(browser, "session")
    return browser


def _post(browser: httpx.Client, path: str) -> httpx.Response:
    headers = {"X-CSRFToken": csrf_token(browser.cookies)}
    return browser.post(f"/api/v1/{path}", headers=headers).raise_for_status()
