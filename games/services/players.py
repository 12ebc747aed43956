"""What becomes of a player's games when they sign in, leave, or ask for a copy."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.deletion import delete_player
from accounts.models import User
from games.models import Game, GameSummary, Help, StoredEvent
from games.services.contests.merging import merge_entries
from games.store.projection import lock_games, lock_players, project_players


@transaction.atomic
def merge_guest(guest_id: int, account: User) -> None:
    """Happens once however often it is called, since the guest is gone afterwards."""
    guest = User.objects.select_for_update().filter(pk=guest_id, is_guest=True).first()
    if not guest:
        return
    lock_games(guest.games.values_list("pk", flat=True))
    guest.games.update(owner=account)
    GameSummary.objects.filter(owner=guest).update(owner=account)
    lock_players([account.pk])
    _merge_help(guest, account)
    merge_entries(guest, account)
    delete_player(guest)
    project_players([account.pk])


def _merge_help(guest: User, account: User) -> None:
    """The earlier time stands. Watching a game that turns out to be one's own was no help."""
    known = {(each.layout, each.watched): each.at for each in account.help.all()}
    Help.objects.bulk_create(
        [
            Help(
                player=account,
                layout=layout,
                watched=watched,
                at=min(at, known.get((layout, watched), at)),
            )
            for layout, watched, at in guest.help.values_list("layout", "watched", "at")
        ],
        update_conflicts=True,
        unique_fields=["player", "layout", "watched"],
        update_fields=["at"],
    )
    account.help.filter(watched__in=account.games.values("pk")).delete()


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
