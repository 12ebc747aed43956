import pytest
from django.contrib.auth.models import Group

from accounts.guests import create_guest
from accounts.models import User
from curation.roles import create_groups
from games.models import StoredEvent
from tests.support.games import StoredGame

USERS = "/admin/accounts/user/"


def test_an_admins_changes_to_the_group_stand(db):
    create_groups()
    Group.objects.get().permissions.clear()
    create_groups()
    assert not Group.objects.get().permissions.exists()


def test_a_curator_cannot_reach_users_or_groups(curator):
    assert [curator.get(path).status_code for path in (USERS, "/admin/auth/group/")] == [403, 403]


@pytest.mark.parametrize("page", ["edit", "copy", "import", "export", "misrated", "publish"])
def test_staff_outside_the_group_and_players_are_kept_out(curator, draft, page):
    path = f"/admin/curation/collection/{draft.pk}/{page}/"
    User.objects.get().groups.clear()
    assert curator.post(path).status_code == 403
    User.objects.update(is_staff=False)
    assert curator.post(path).url.startswith("/admin/login/")


def test_a_superuser_appoints_and_removes_curators_but_not_guests(superuser):
    create_groups()
    password = {"password1": "a long password", "password2": "a long password"}
    superuser.post(f"{USERS}add/", {"username": "member", "usable_password": "true", **password})
    member, guest = User.objects.get(username="member"), create_guest()
    assert guest.username not in superuser.get(USERS).text
    assert guest.username in superuser.get(USERS, {"kind": "guests"}).text

    def curators_after(action):
        form = {"action": action, "_selected_action": [member.pk, guest.pk]}
        superuser.post(f"{USERS}?kind=all", form)
        staff = User.objects.filter(is_staff=True, is_superuser=False)
        return {user.username: user.has_perm("curation.publish_collection") for user in staff}

    assert curators_after("make_curators") == {"member": True}
    assert curators_after("unmake_curators") == {}


def test_games_and_events_are_read_only_even_for_a_superuser(store, superuser):
    game = StoredGame(deal=617).play("1a")
    event = StoredEvent.objects.latest("seq")
    assert game.id in superuser.get("/admin/games/game/", {"q": "#617"}).text
    for difficulty, is_listed in ("easy", True), ("hard", False):
        page = superuser.get("/admin/games/game/", {"summary__difficulty": difficulty})
        assert (game.id in page.text) == is_listed
    events = superuser.get("/admin/games/storedevent/", {"q": game.id}).context["cl"].result_list
    assert [each.seq for each in events] == [1, 2]
    for model, pk in ("game", game.id), ("storedevent", event.pk):
        base = f"/admin/games/{model}/"
        assert superuser.get(f"{base}{pk}/change/").status_code == 200
        for path in "add/", f"{pk}/change/", f"{pk}/delete/":
            assert superuser.post(base + path, {"post": "yes"}).status_code == 403
