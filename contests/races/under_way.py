"""The races that are being run now, for the live list."""

from datetime import datetime, timedelta

from django.db.models import Count, F, Q
from django.utils import timezone
from msgspec import Struct

from contests.kinds import RACE
from contests.models import Contest
from games.play.playing_now import LISTED
from games.play.visibility import shows_games

RACES_LISTED_FOR = timedelta(minutes=30)


class RaceOnShow(Struct):
    id: str
    difficulty: str
    racers: int
    started_at: datetime


def races_under_way() -> list[RaceOnShow]:
    """The latest races that someone is still running, except those with a private player."""
    now = timezone.now()
    started = Contest.objects.filter(kind=RACE.key, opens_at__range=(now - RACES_LISTED_FOR, now))
    races = started.annotate(
        racers=Count("entries"),
        racing=Count("entries", filter=Q(entries__game__summary__outcome="")),
        public=Count("entries", filter=shows_games("entries__player")),
    ).filter(racing__gt=0, public=F("racers"))
    return [
        RaceOnShow(race.pk, race.difficulty, race.racers, race.opens_at or now)
        for race in races.order_by("-opens_at")[:LISTED]
    ]
