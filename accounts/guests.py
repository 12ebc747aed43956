"""Makes guests and finds them again. A browser's session holds its guest's id, with no sign-in."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone

from accounts.models import User

SESSION_KEY = "guest_id"
VISITS_NOTED_EVERY = timedelta(days=1)


def create_guest() -> User:
    name = f"guest-{secrets.token_hex(8)}"
    return User.objects.create(username=name, password=make_password(None), is_guest=True)


def remember_guest(session: SessionBase, guest: User) -> None:
    session[SESSION_KEY] = guest.pk


def forget_guest(session: SessionBase) -> None:
    session.pop(SESSION_KEY, None)


def guest_in(session: SessionBase) -> User | None:
    if guest_id := session.get(SESSION_KEY):
        return User.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()
    return None


def note_visit(guest: User) -> None:
    """Records that the guest came today, so that they are not deleted as idle."""
    now = timezone.now()
    if not guest.last_login or now - guest.last_login > VISITS_NOTED_EVERY:
        User.objects.filter(pk=guest.pk).update(last_login=now)
