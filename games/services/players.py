"""Which guests are idle, and which games a player may download."""

from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import Game, StoredEvent
from games.services.contests.secrecy import withheld_games_of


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
    withheld = withheld_games_of(player_id)
    return [game_id for game_id in games.values_list("pk", flat=True) if game_id not in withheld]
