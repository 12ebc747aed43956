import re

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Token, User
from games.models import Game, StoredEvent
from tests.accounts.visitor import NEW_PASSWORD, PASSWORD, Visitor
from tests.support.cookies import session_key

BAD_NAMES = ["<b>x</b>", "x\u202ey", "pl\u0430yer2", "Guest-1f", "a b", "x" * 31]


def test_signing_up_and_in_bring_each_guest_along_once(visitor):
    first = visitor.deal()
    guest_cookie = session_key(visitor.client.cookies)
    assert visitor.sign_up(next=f"/games/{first}").url == f"/games/{first}"
    elsewhere = Visitor()
    second = elsewhere.deal(2)
    for _ in range(2):
        assert elsewhere.sign_in("PLAYER1", next="https://example.com/").url == "/"
        elsewhere.submit("sign-out")
    assert set(User.objects.get().games.values_list("pk", flat=True)) == {first, second}
    assert not elsewhere.is_signed_in
    elsewhere.client.cookies[settings.SESSION_COOKIE_NAME] = guest_cookie
    assert elsewhere.get("/api/v1/games").status_code == 401


@pytest.mark.parametrize("name", BAD_NAMES)
def test_one_rule_refuses_a_bad_name_everywhere(visitor, name):
    response = visitor.sign_up(name)
    [message] = response.context["form"].errors["username"]
    assert "<b>" not in response.text
    with pytest.raises(CommandError, match=re.escape(message)):
        call_command("token", name, create=True)
    with pytest.raises(CommandError, match=re.escape(message)):
        call_command("createsuperuser", username=name, email="", interactive=False)
    assert not User.objects.exists()


def test_a_name_is_taken_in_every_case(member, visitor):
    assert "That name is taken." in visitor.sign_up("Player1").text
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", username="Player1", email="", interactive=False)


def test_weak_passwords_are_refused(visitor):
    for password in "short", "password123", "83920174655", "player1!":
        assert "password1" in visitor.sign_up(password=password).context["form"].errors


def test_a_new_password_signs_out_the_other_devices(member, visitor):
    visitor.sign_in()
    member.submit("password", oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert (member.is_signed_in, visitor.is_signed_in) == (True, False)
    assert visitor.sign_in(password=NEW_PASSWORD).status_code == 302


def test_a_reset_link_works_once_and_ends_all_other_access(member, visitor, mailoutbox):
    member.submit("", name="script")
    assert visitor.submit("reset", email="nobody@example.com").url == "/account/reset/sent"
    assert visitor.submit("reset", email="Player1@example.com").url == "/account/reset/sent"
    [mail] = mailoutbox
    link = re.search(r"http://localhost(\S+)", mail.body)[1]
    fields = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    done = visitor.client.post(visitor.get(link).url, fields, follow=True)
    assert "Password changed" in done.text
    assert not member.is_signed_in
    assert not Token.objects.exists()
    assert "has expired" in Visitor().get(link, follow=True).text
    assert visitor.sign_in(password=NEW_PASSWORD).status_code == 302


def test_a_deactivated_account_is_told_so(member, visitor):
    User.objects.update(is_active=False)
    assert "deactivated" in visitor.get(visitor.sign_in().url).text
    assert not member.is_signed_in


def test_deleting_needs_the_password_and_takes_the_games(member):
    member.deal()
    assert "not your password" in member.submit("delete", password="wrong").text
    assert Game.objects.exists()
    assert "are deleted" in member.get(member.submit("delete", password=PASSWORD).url).text
    assert [model.objects.count() for model in (User, Game, StoredEvent)] == [0, 0, 0]


def test_the_admin_has_no_way_in_of_its_own(member, visitor):
    assert member.get("/admin/", follow=True).status_code == 403
    User.objects.update(is_staff=True)
    response = visitor.client.post("/admin/login/", {"username": "player1", "password": PASSWORD})
    assert response.url == "/account/sign-in?next=/admin/"
    assert not visitor.is_signed_in


def test_guessing_locks_one_name_and_not_its_neighbours(member, limits_on):
    for _ in range(10):
        assert "do not match" in Visitor().sign_in(password="wrong").text
    assert "Too many wrong passwords" in Visitor().sign_in("Player1").text
    assert "Too many wrong passwords" in member.submit("delete", password=PASSWORD).text
    for number in range(2, 32):
        name = f"player{number}"
        assert Visitor().sign_up(name).status_code == 302
        assert "do not match" in Visitor().sign_in(name, "a slip").text
        assert Visitor().sign_in(name).status_code == 302


def test_a_signed_out_page_is_told_why_and_what_to_do(member, visitor):
    visitor.sign_in()
    member.submit("password", oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    response = visitor.api("games")
    assert (response.status_code, response.json()["reason"]) == (401, "not_authenticated")
    assert "Sign in again" in response.json()["message"]
    without_cookies = Client(enforce_csrf_checks=True, headers={"Host": "localhost"})
    assert "Reload it" in without_cookies.post("/api/v1/session").json()["message"]


def test_a_returning_guest_is_noted_once_a_day(visitor):
    visitor.api("session")
    noted = User.objects.get().last_login
    visitor.api("session")
    assert User.objects.get().last_login == noted
    User.objects.update(last_login=noted.replace(year=2020, day=1))
    visitor.api("session")
    assert User.objects.get().last_login > noted
