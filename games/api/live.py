from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.services.play import on_the_loop
from games.services.playing_now import PlayingNow, playing_now


class Live(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=PlayingNow)
    def get(self, request: Request) -> Response:
        """Up to 20 public games and 20 races that are being played now."""
        return Response(on_the_loop(playing_now))
