"""A guest's finished lessons and privacy, on signing up and in."""

import pytest
from django.db.models.signals import post_save

from accounts.models import User
from games.models import Chore
from tests.accounts.visitor import Visitor


def change(visitor, **changes):
    visitor.api("session")
    return visitor.api("preferences", changes, "patch")


def kept(visitor, name):
    """As the next page is told."""
    return visitor.get("/lessons").context["viewer"]()["preferences"][name]


def test_a_guests_lessons_outlast_signing_up_out_and_in(visitor):
    for slug in "moving", "cells":
        change(visitor, add_lessons=[slug])
    assert kept(visitor, "lessons_done") == ["moving", "cells"]
    visitor.sign_up()
    visitor.submit("sign-out")
    assert not kept(visitor, "lessons_done")
    visitor.sign_in()
    assert kept(visitor, "lessons_done") == ["moving", "cells"]


def test_signing_in_adds_the_guests_lessons_to_the_accounts(member, visitor):
    change(member, add_lessons=["moving", "runs"])
    change(visitor, add_lessons=["cells", "moving"])
    visitor.sign_in()
    assert kept(member, "lessons_done") == ["moving", "runs", "cells"]


def test_a_program_can_still_replace_the_list(member):
    change(member, add_lessons=["moving", "runs"])
    assert change(member, lessons_done=["runs"]).json()["lessons_done"] == ["runs"]


def test_added_lessons_are_checked_and_cannot_pile_up(member):
    assert change(member, add_lessons=["<b>"]).status_code == 400
    for letter in "abc":
        change(member, add_lessons=[letter * length for length in range(1, 41)])
    assert len(kept(member, "lessons_done")) == 100


def test_reading_the_lessons_makes_no_guest(visitor):
    for page in "/lessons", "/lessons/moving", "/help":
        assert visitor.get(page).status_code == 200
    assert not User.objects.exists()


def test_a_private_guests_games_are_never_public_on_signing_in(member, visitor):
    page = f"/games/{visitor.deal()}"
    change(visitor, private_games=True)
    was_private = []

    def note_privacy(instance, **_):
        was_private.append(User.objects.get(pk=instance.heir_id).private_games)

    post_save.connect(note_privacy, Chore)
    try:
        visitor.sign_in()
    finally:
        post_save.disconnect(note_privacy, Chore)
    assert was_private[0], "before the games begin to move"
    assert (member.get(page).status_code, Visitor().get(page).status_code) == (200, 403)
    assert "turn off Private games in Settings" in visitor.get("/account/").text


@pytest.mark.parametrize(("account", "guest"), [(True, True), (True, False), (False, False)])
def test_otherwise_the_accounts_privacy_stays_and_nothing_is_said(member, visitor, account, guest):
    change(member, private_games=account)
    change(visitor, private_games=guest)
    visitor.sign_in()
    assert "were private" not in visitor.get("/account/").text
    assert kept(member, "private_games") is account


def test_a_failed_sign_in_changes_nothing(member, visitor):
    change(visitor, private_games=True, add_lessons=["moving"])
    visitor.sign_in(password="wrong")
    User.objects.filter(is_guest=False).update(is_active=False)
    visitor.sign_in()
    account = User.objects.get(is_guest=False)
    assert (account.private_games, account.preferences) == (False, {})
