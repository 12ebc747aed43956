import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.utils import get_deleted_objects
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.test import RequestFactory
from django.urls import resolve

from accounts.deletion import delete_player
from accounts.groups import CURATORS
from accounts.models import User
from curation.roles import create_groups
from games.models import Help
from leaderboard.definitions import Leaderboard
from leaderboard.models import Ban, BestWin, Result, Ruling
from leaderboard.ranking import page
from tests.support.games import StoredGame
from tests.support.results import account, add_result, browser_of

WINS, BANS = "/admin/leaderboard/result/", "/admin/leaderboard/ban/"


@pytest.fixture
def moderator(store):
    return browser_of(account("moderator", is_staff=True, is_superuser=True))


@pytest.fixture
def held(store, settings):
    settings.RATE_LIMITS_ON = True
    game = StoredGame(617, player=account(private_games=True)).win()
    assert Result.objects.get().too_fast
    return game


def on_the_board():
    """Checked again after a rebuild from nothing."""
    before = page(Leaderboard("easy", "score"), "all")[0]
    BestWin.objects.all().delete()
    Result.objects.all().delete()
    call_command("rebuild")
    assert page(Leaderboard("easy", "score"), "all")[0] == before
    return [row.player for row in before]


def rule(client, action, game_id):
    return client.post(f"{WINS}?q={game_id}", {"action": action, "_selected_action": game_id})


def shown_in(client, path, text):
    return [row.pk for row in client.get(path, {"q": text}).context["cl"].result_list]


def shown(client, **query):
    return [win.pk for win in client.get(WINS, query).context["cl"].result_list]


def test_rulings_can_be_reversed_and_survive_a_rebuild(held, moderator):
    assert on_the_board() == []
    for action, expected in ("release", ["player1"]), ("strike", []), ("release", ["player1"]):
        rule(moderator, action, held.id)
        assert on_the_board() == expected
    assert "Released by moderator, 20" in moderator.get(f"{WINS}{held.id}/change/").text
    deeds = LogEntry.objects.order_by("pk").values_list("change_message", flat=True)
    assert list(deeds) == ["Released.", "Struck.", "Released."]


def test_the_list_opens_on_held_wins_and_a_search_finds_any(moderator):
    player = account()
    usual, fast = add_result(player, 617), add_result(player, 2, too_fast=True)
    add_result(player, 617, won=False)
    assert shown(moderator) == [fast]
    assert f'href="/games/{fast}/replay"' in moderator.get(WINS).text
    assert shown(moderator, q="#617") == [usual]
    assert shown(moderator, q="PLAYER1") == shown(moderator, status="all") == [fast, usual]
    rule(moderator, "strike", usual)
    assert shown(moderator, status="struck") == [usual]
    assert not page(Leaderboard("easy", "score"), "all").rows


def test_a_private_game_shows_its_moves_which_counts_as_help(held, moderator):
    response = moderator.get(f"{WINS}{held.id}/change/")
    assert response.context["solution"]["line"][0] == held.state.line[0].steps[0].text
    assert len(response.context["timeline"]) == held.state.version - 1
    assert f"/games/{held.id}" not in response.text + moderator.get(WINS).text
    assert Help.objects.get().player.username == "moderator"


def test_a_ban_and_its_lifting_survive_a_rebuild(store, moderator):
    player = StoredGame(617, player=account()).win().player
    for form in {"player": "nobody", "reason": "A script"}, {"player": "player1", "reason": ""}:
        assert moderator.post(f"{BANS}add/", form).context["errors"]
    lifts = {
        BANS: {"action": "lift", "_selected_action": player.pk},
        f"{BANS}{player.pk}/delete/": {"post": "yes"},
    }
    for path, form in lifts.items():
        moderator.post(f"{BANS}add/", {"player": "player1", "reason": "A script"})
        assert on_the_board() == []
        assert moderator.post(f"{BANS}add/", {"player": "player1", "reason": "x"}).context["errors"]
        moderator.post(f"{BANS}{player.pk}/change/", {"reason": "Two scripts"})
        assert (Ban.objects.get().reason, Ban.objects.get().by.username) == (
            "Two scripts",
            "moderator",
        )
        assert "moderator, 20" in moderator.get(BANS).text
        moderator.post(path, form)
        assert on_the_board() == ["player1"]
    assert "Ban lifted." in moderator.get(f"/admin/accounts/user/{player.pk}/history/").text


def test_a_ban_finds_a_name_in_any_case_or_form(moderator):
    player = account("Jürgen")
    moderator.post(f"{BANS}add/", {"player": "JU\u0308RGEN ", "reason": "A script"})
    assert Ban.objects.get().player == player
    assert shown_in(moderator, BANS, "JÜRGEN") == [player.pk]
    assert shown_in(moderator, "/admin/accounts/user/", "JÜRGEN") == [player.pk]


def test_rulings_and_bans_stay_in_the_history_when_their_moderator_is_deleted(held, moderator):
    for name, action in ("leaver", "strike"), ("quitter", "release"):
        client = browser_of(leaver := account(name, is_staff=True, is_superuser=True))
        rule(client, action, held.id)
        client.post(f"{BANS}add/", {"player": "player1", "reason": "A script"})
        delete_player(leaver)
        assert not User.objects.filter(pk=leaver.pk).exists()
    history = moderator.get(f"{WINS}{held.id}/history/").text
    assert re.findall("a deleted account|Struck|Released|leaver", history) == [
        *("a deleted account", "Struck", "a deleted account", "Released")
    ]
    assert "A script" in moderator.get(f"/admin/accounts/user/{held.player.pk}/history/").text
    assert "a deleted account" not in moderator.get("/admin/accounts/user/").text


def test_results_are_read_only_even_for_a_superuser(moderator):
    game = add_result(account())
    for path in "add/", f"{game}/change/", f"{game}/delete/":
        assert moderator.post(WINS + path, {"post": "yes"}).status_code == 403
    rule(moderator, "delete_selected", game)
    assert Result.objects.count() == 1


def test_derived_rows_do_not_block_deleting_a_player(db):
    player = account()
    add_result(player)
    request = RequestFactory().get(f"/admin/accounts/user/{player.pk}/delete/")
    request.resolver_match = resolve(request.path)
    request.user = account("owner", is_staff=True, is_superuser=True)
    _, counts, lacking, protected = get_deleted_objects([player], request, admin.site)
    assert counts["results"] == 1
    assert not {"result", "standing"} & lacking
    assert not protected


def test_curators_have_no_access_and_looking_is_not_ruling(db):
    create_groups()
    game, staff = add_result(account(), too_fast=True), account("curator", is_staff=True)
    staff.groups.add(Group.objects.get(name=CURATORS))
    client = browser_of(staff)
    for path in WINS, f"{WINS}{game}/change/", f"{WINS}{game}/history/", BANS, f"{BANS}add/":
        assert client.get(path).status_code == 403
    assert "/admin/leaderboard/" not in client.get("/admin/").text

    staff.user_permissions.add(Permission.objects.get(codename="view_result"))
    assert shown(client) == [game]
    assert rule(client, "release", game).status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="change_ruling"))
    rule(client, "release", game)
    assert Ruling.objects.get().by == staff
