"""The REST views that show a race, seat its racers, and start it or its rematch."""

from functools import partial

from drf_spectacular.utils import extend_schema
from msgspec import Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from contests.api import Nickname, site_of
from contests.races import lobby
from contests.races.progress import Race, look_at_race
from contests.standings.summaries import ContestSummary, summary_of
from games.play.from_threads import on_the_loop


class Joining(Struct, forbid_unknown_fields=True):
    """`name` is shown for a guest. Left out, it stays as it was."""

    ready: bool = False
    name: Nickname | None = None


def _race(request: Request, contest_id: str) -> Response:
    return Response(on_the_loop(partial(look_at_race, contest_id, request.user.pk)))


class OneRace(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=Race)
    def get(self, request: Request, contest_id: str) -> Response:
        """A race as it stands. `/ws/races/ID` sends the same whenever it changes."""
        return _race(request, contest_id)


class Seat(APIView):
    """The caller's place in a race's lobby."""

    @extend_schema(request=Joining, responses=Race)
    def post(self, request: Request, contest_id: str) -> Response:
        """Join the lobby, or say whether you are ready. The countdown starts when all are."""
        body = convert(request.data, Joining)
        lobby.join(
            contest_id, player_id(request), body.name and body.name.strip(), ready=body.ready
        )
        return _race(request, contest_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, contest_id: str) -> Response:
        """Leave the lobby."""
        lobby.leave(contest_id, player_id(request))
        return Response(status=204)


class Start(APIView):
    @extend_schema(request=None, responses=Race)
    def post(self, request: Request, contest_id: str) -> Response:
        """Start without those who are not ready. You and one other must be."""
        lobby.start_without_the_rest(contest_id, player_id(request))
        return _race(request, contest_id)


class Rematch(APIView):
    @extend_schema(request=None, responses=ContestSummary)
    def post(self, request: Request, contest_id: str) -> Response:
        """Join the race's rematch. There is only one, made when the first racer asks."""
        return Response(summary_of(lobby.rematch(contest_id, player_id(request)), site_of(request)))
