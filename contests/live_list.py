"""`GET live`: the public games and races that are being played at this moment."""

from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from contests.models import Contest
from games.play.from_threads import on_the_loop
from games.play.playing_now import LISTED, GameOnShow, playing_now

RACES_LISTED_FOR = timedelta(minutes=30)


class RaceOnShow(Struct):
    id: str
    difficulty: str
    racers: int
    started_at: datetime


class PlayingNow(Struct):
    games: list[GameOnShow]
    races: list[RaceOnShow]


class Live(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=PlayingNow)
    def get(self, request: Request) -> Response:
        """Up to 20 public games and 20 races that are being played now."""
        return Response(PlayingNow(on_the_loop(playing_now), _races()))


def _races() -> list[RaceOnShow]:
    """A race with a private player in it is seen by its link alone."""
    now = timezone.now()
    started = Contest.objects.filter(
        kind=Contest.Kind.RACE, opens_at__range=(now - RACES_LISTED_FOR, now)
    )
    races = started.annotate(
        racers=Count("entries"),
        racing=Count("entries", filter=Q(entries__game__summary__outcome="")),
        private=Count("entries", filter=Q(entries__player__private_games=True)),
    ).filter(racing__gt=0, private=0)
    return [
        RaceOnShow(race.pk, race.difficulty, race.racers, race.opens_at or now)
        for race in races.order_by("-opens_at")[:LISTED]
    ]
