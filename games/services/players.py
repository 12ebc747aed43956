"""What becomes of a player's games when they sign in, leave, or ask for a copy."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.access import announce_change
from accounts.models import User
from games.models import Game, Help, StoredEvent
from games.store.projection import lock_games, lock_players, project_players


@transaction.atomic
def merge_guest(guest_id: int, account: User) -> None:
    """Happens once however often it is called, since the guest is gone afterwards."""
    guest = User.objects.select_for_update().filter(pk=guest_id, is_guest=True).first()
    if not guest:
        return
    lock_games(guest.games.values_list("pk", flat=True))
    guest.games.update(owner=account)
    lock_players([account.pk])
    # The help comes along with the games, and the earlier time stands.
    known = dict(account.help.values_list("layout", "at"))
    Help.objects.bulk_create(
        [
            Help(player=account, layout=layout, at=min(at, known.get(layout, at)))
            for layout, at in guest.help.values_list("layout", "at")
        ],
        update_conflicts=True,
        unique_fields=["player", "layout"],
        update_fields=["at"],
    )
    delete_player(guest)
    project_players([account.pk])


@transaction.atomic
def delete_player(player: User) -> None:
    """With their games, each stream whole."""
    player_id = player.pk
    player.delete()
    announce_change(player_id)


def idle_guests(since: datetime) -> QuerySet[User]:
    """Those who have neither come nor played since then."""
    recent = StoredEvent.objects.filter(
        game__owner=OuterRef("pk"), at__gte=since.timestamp() * 1000
    )
    guests = User.objects.filter(is_guest=True, date_joined__lt=since).exclude(
        last_login__gte=since
    )
    return guests.exclude(Exists(recent))


def game_ids_of(player_id: int) -> list[str]:
    games = Game.objects.filter(owner=player_id).order_by("summary__started_at")
    return list(games.values_list("pk", flat=True))
