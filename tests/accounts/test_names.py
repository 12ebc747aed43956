# ruff: noqa: RUF001
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unicodedata import normalize

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.deletion import delete_player
from accounts.lookalikes import keys_of
from accounts.models import NameTaken, Token, User
from accounts.names import validate_name
from tests.accounts.visitor import PASSWORD, Visitor
from tests.support.results import account, browser_of

GOOD = [
    *("Jürgen", "Nguyễn.Văn", "Дмитрий_7", "Νίκος", "山田たろうタロー", "金민수", "ジョン・スミス"),
    *("محمد", "علی\u200cرضا", "דוד2", "प्रिया", "น้ำผึ้ง", "Işık", "7", "é" * 30),
]
BAD = [
    *("pаpa", "たろう민수", "abcمحمد", "a\u200db", "a\u200bb", "a\ufe0f", "\u3164", "a♠", "a@b"),
    *("\u0301a", "a\u0301\u0301", "a\u0300\u0301\u0302\u0303\u0304", "_a", "a\n", "a\0", "a\ud800"),
    *("ｇｕｅｓｔ", "ɡuest-1", "é" * 31, ""),
]
ALIKE = [
    *(("papa", other) for other in ("рара", "РАРА", "ｐａｐａ", "PAPA")),
    *(("BOT", "ВОТ"), ("bot", "ΒΟΤ"), ("Paul", "PauI"), ("modem", "rnodem"), ("Straße", "STRASSE")),
    *(("Jürgen", "JU\u0308RGEN"), ("カ", "力"), ("علي", "علی"), ("علیرضا", "علی\u200cرضا")),
]
DISTINCT = [("mail", "mall"), ("Jurgen", "Jürgen"), ("papa", "папа"), ("はは", "ぱぱ")]


def test_a_name_may_be_in_any_one_script():
    for name in GOOD:
        validate_name(name)
        validate_name(normalize("NFD", name))


@pytest.mark.parametrize("name", BAD, ids=ascii)
def test_mixed_unseen_and_reserved_names_are_refused(name):
    with pytest.raises(ValidationError):
        validate_name(name)


@pytest.mark.parametrize(("first", "second"), ALIKE + DISTINCT, ids=ascii)
def test_only_a_name_that_looks_like_another_is_taken(db, first, second):
    account(first)
    if (first, second) in DISTINCT:
        account(second)
        return
    with pytest.raises(NameTaken):
        account(second)


def test_a_name_is_stored_normalised_and_found_in_any_form(visitor, capsys):
    visitor.sign_up("Ｊu\u0308rgen")
    assert User.objects.get().username == "Jürgen"
    for typed in "Jürgen", "JÜRGEN", "ju\u0308rgen":
        assert Visitor().sign_in(typed).status_code == 302
        call_command("token", typed)
        with pytest.raises(CommandError, match="taken"):
            call_command("createsuperuser", username=typed, email="", interactive=False)
    assert Token.objects.count() == 3


def test_a_lookalike_neither_signs_up_nor_signs_in_anywhere(visitor):
    Visitor().sign_up("papa")
    assert "looks too much like" in visitor.sign_up("рара").text
    assert "do not match" in visitor.sign_in("рара").text
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("token", "рара", create=True)
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", username="рара", email="", interactive=False)
    admin = browser_of(account("owner", is_staff=True, is_superuser=True))
    form = {"username": "рара", "password1": PASSWORD, "password2": PASSWORD}
    assert "looks too much like" in admin.post("/admin/accounts/user/add/", form).text


def test_every_spelling_of_a_name_shares_one_count_of_guesses(visitor, limits_on):
    visitor.sign_up("Jürgen")
    for _ in range(10):
        Visitor().sign_in("ｊürgen", "wrong")
    assert "Too many wrong passwords" in Visitor().sign_in("Jürgen").text


@pytest.mark.parametrize("names", [("papa", "papa"), ("papa", "рара")], ids=ascii)
def test_of_two_sign_ups_at_once_one_gets_a_message(store, monkeypatch, names):
    both_have_checked, claim = Barrier(2, timeout=10), User._claim_name

    def claim_and_wait(user):
        claim(user)
        both_have_checked.wait()

    def sign_up(name):
        try:
            return Visitor().sign_up(name)
        finally:
            connection.close()

    monkeypatch.setattr(User, "_claim_name", claim_and_wait)
    with ThreadPoolExecutor(2) as pool:
        refused, made = sorted(pool.map(sign_up, names), key=lambda each: each.status_code)
    assert (refused.status_code, made.status_code, User.objects.count()) == (200, 302, 1)
    assert "is taken." in refused.text


def test_renaming_or_deleting_an_account_frees_its_name(db):
    first = account("papa")
    first.username = "mama"
    first.save(update_fields=["username"])
    delete_player(account("рара"))
    account("Papa")
    assert User.objects.named("MAMA").get() == first


def test_older_accounts_that_look_alike_keep_their_names(visitor):
    names, before = ["Bill", "BiII", "Bi11"], ("accounts", "0002_installation")
    old = MigrationExecutor(connection).migrate([before]).apps.get_model("accounts", "User")
    try:
        old.objects.bulk_create(old(username=name) for name in names)
    finally:
        call_command("migrate", verbosity=0)
    assert len({keys_of(name).written_shape for name in names}) == 1
    for name in names:
        player = User.objects.get(username=name)
        player.set_password(PASSWORD)
        player.full_clean()
        player.save()
        browser = Visitor()
        browser.sign_in(name.upper())
        assert f"<h1><bdi>{name}<" in browser.get("/account/").text
    delete_player(User.objects.get(username="Bill"))
    assert "looks too much like" in visitor.sign_up("Bil1").text
