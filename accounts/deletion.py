import secrets

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.dispatch import Signal

from accounts.access import announce_change
from accounts.models import User

# Sent with `player_id`. Whoever keeps the player's games removes them, and last of all the player.
player_deleted = Signal()


@transaction.atomic
def delete_player(player: User) -> None:
    """The name, the address and every way in go at once. Thousands of games take longer."""
    User.objects.filter(pk=player.pk).update(
        username=f"deleted-{secrets.token_hex(8)}",
        email="",
        password=make_password(None),
        preferences={},
        is_guest=True,
        private_games=True,
    )
    EmailAddress.objects.filter(user=player.pk).delete()
    shut_out(player.pk)
    player_deleted.send(User, player_id=player.pk)


def shut_out(player_id: int) -> None:
    User.objects.filter(pk=player_id).update(is_active=False)
    announce_change(player_id)
