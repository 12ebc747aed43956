"""Signal receivers that follow up a change to an account, whichever page or command made it."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import authentication_step_completed, password_reset, user_signed_up
from django.contrib import messages
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.access import announce_change
from accounts.guests import guest_in
from accounts.models import User
from accounts.preferences import change_preferences, preferences_of
from accounts.tokens import revoke_tokens

ACCESS_FIELDS = {"password", "is_active", "private_games"}
MADE_PRIVATE = (
    "Your games as a guest were private, so all of this account's games are private now. "
    "To change that, turn off Private games in Settings or on your account page."
)


@receiver(post_save, sender=User)
def follow_change(
    instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if created:
        return
    if update_fields is None or update_fields & ACCESS_FIELDS:
        announce_change(instance.pk)
    if update_fields is None or "email" in update_fields:
        # allauth keeps its own copy, through which a former address could reset the password.
        EmailAddress.objects.filter(user=instance).exclude(email=instance.email).delete()


@receiver(user_signed_up)
def inherit_preferences(request: HttpRequest, user: User, **_: Any) -> None:
    if guest := guest_in(request.session):
        user.preferences, user.private_games = guest.preferences, guest.private_games
        user.save(update_fields=["preferences", "private_games"])


@receiver(authentication_step_completed)
def inherit_lessons_and_privacy(request: HttpRequest, user: User, **_: Any) -> None:
    """Gives an account the finished lessons and the privacy of the guest who signs in to it.

    It runs after the password check, and before the guest's games are moved over.
    """
    guest = guest_in(request.session)
    if not guest or not user.is_active:
        return
    changes: dict[str, Any] = {"add_lessons": preferences_of(guest).lessons_done}
    if guest.private_games and not user.private_games:
        changes["private_games"] = True
        messages.info(request, MADE_PRIVATE)
    change_preferences(user.pk, changes)
    user.refresh_from_db(fields=["preferences", "private_games"])


@receiver(password_reset)
def revoke_every_token(user: User, **_: Any) -> None:
    """Revokes the tokens after a password reset. Whoever had the old password may have made one."""
    revoke_tokens(user)
