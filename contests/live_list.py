"""`GET live`: the public games and races that are being played at this moment."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from contests.races.under_way import RaceOnShow, races_under_way
from games.play.from_threads import on_the_loop
from games.play.playing_now import GameOnShow, playing_now


class PlayingNow(Struct):
    games: list[GameOnShow]
    races: list[RaceOnShow]


class Live(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=PlayingNow)
    def get(self, request: Request) -> Response:
        """Up to 20 public games and 20 races that are being played now."""
        return Response(PlayingNow(on_the_loop(playing_now), races_under_way()))
