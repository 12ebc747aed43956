"""Deletes a player, or shuts one out."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.dispatch import Signal

from accounts.access import announce_change
from accounts.lookalikes import NameKeys
from accounts.models import NameChange, User

# This signal carries `player_id`. Its receivers remove the player's games, and then the player.
player_deleted = Signal()

# The user with this name inherits the admin log of deleted staff. No account can have the name.
FORMER_STAFF = "a deleted account"


@transaction.atomic
def delete_player(player: User) -> None:
    """Removes the player's name, email address and every way to sign in, at once.

    The receivers of `player_deleted` remove the games, which can take longer.
    """
    User.objects.filter(pk=player.pk).update(
        username=f"deleted-{secrets.token_hex(8)}",
        **dict.fromkeys(NameKeys._fields),
        email="",
        unconfirmed_email="",
        password=make_password(None),
        preferences={},
        is_guest=True,
        private_games=True,
    )
    EmailAddress.objects.filter(user=player.pk).delete()
    NameChange.objects.filter(player_id=player.pk).update(before="", after="", folded_name="")
    _keep_admin_history(player)
    shut_out(player.pk)
    player_deleted.send(User, player_id=player.pk)


def _keep_admin_history(player: User) -> None:
    """Gives the player's admin log to a stand-in, or Django would delete it with its author."""
    entries = LogEntry.objects.filter(user=player.pk)
    if entries.exists():
        locked = {"is_active": False, "password": make_password(None)}
        entries.update(user=User.objects.get_or_create(locked, username=FORMER_STAFF)[0])


def shut_out(player_id: int) -> None:
    User.objects.filter(pk=player_id).update(is_active=False)
    announce_change(player_id)
