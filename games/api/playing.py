"""Reading a game and its events, and sending it commands."""

from typing import Annotated, Any, get_args

from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from msgspec import Meta, Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.commands import Command
from games.play.from_threads import command_game
from games.play.visibility import look_at
from games.store.read import read_records
from games.wire.events import event_json
from games.wire.states import FullGameState, GameState, full_game_state, game_state

EVENTS_A_PAGE = 1000


class EventQuery(Struct):
    after: Annotated[int, Meta(ge=0, lt=2**31)] = 0


class EventPage(Struct):
    """Each event has `seq`, `type`, `at` and `command`, then the fields of its type."""

    results: list[dict[str, Any]]
    next: str | None


class OneGame(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=FullGameState)
    def get(self, request: Request, game_id: str) -> Response:
        """A game as it stands."""
        game = look_at(game_id, request.user.pk)
        return Response(
            full_game_state(game_id, game.state, yours=game.owner_id == request.user.pk)
        )


class Commands(APIView):
    @extend_schema(
        request=PolymorphicProxySerializer("Command", list(get_args(Command)), None),
        responses=GameState,
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Answers once the command is durable, or with 409 and the reason it was refused."""
        state = command_game(game_id, player_id(request), convert(request.data, Command))
        return Response(game_state(game_id, state))


class Events(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[OpenApiParameter("after", int, description="Start after this `seq`.")],
        responses=EventPage,
    )
    def get(self, request: Request, game_id: str) -> Response:
        """A game's events in order, 1,000 a page."""
        after = convert(request.query_params.dict(), EventQuery, strict=False).after
        version = look_at(game_id, request.user.pk).version
        records = read_records(game_id, after, EVENTS_A_PAGE)
        next_page = None
        if records and records[-1].seq < version:
            next_page = replace_query_param(request.build_absolute_uri(), "after", records[-1].seq)
        encoded: list[Any] = list(map(event_json, records))
        return Response(EventPage(encoded, next_page))
