from django.db import transaction

from accounts.access import announce_change
from accounts.models import User


@transaction.atomic
def delete_player(player: User) -> None:
    """With all that is theirs. The database takes each game's stream along, whole."""
    player_id = player.pk
    player.delete()
    announce_change(player_id)
