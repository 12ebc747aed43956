"""Dealing, restarting and resuming games."""

from datetime import date, datetime
from typing import Annotated

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import UNSET, Meta, Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, player_id
from games import hooks
from games.domain.difficulties import EASY, Difficulty, difficulty_named
from games.play import starting
from games.play.winnable import is_winnable
from games.rules.deals import parse_deal_number
from games.wire.states import FullGameState, full_game_state

OPEN_GAMES_LISTED = 100


class DealChoice(Struct, forbid_unknown_fields=True):
    """`deal` is a number, or text as a person types one: `#617`, `1,000,000`."""

    difficulty: str = EASY.key
    deal: int | str | None = None

    def parsed(self) -> tuple[Difficulty, int | None]:
        number = None if self.deal is None else parse_deal_number(self.deal)
        return difficulty_named(self.difficulty), number


class NewGame(DealChoice):
    """`replaces` names one of your games, which is abandoned. Otherwise your games stay open.

    With `after`, the request is refused as `stale` unless that is the open game's `head`.
    """

    replaces: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]+$")] | None = None
    after: starting.SeenHead = UNSET


class RestartTerms(Struct):
    """With `after`, the request is refused as `stale` unless that is the open game's `head`."""

    after: starting.SeenHead = UNSET


class OpenGame(Struct):
    """`daily` is the day of a past daily that is played from the calendar.

    An attempt's `contest_kind` is `daily`, `friend`, `portal`, `race` or `tournament`.
    """

    id: str
    deal: int | None
    difficulty: str
    origin: str
    started_at: datetime
    daily: date | None
    contest_kind: str | None


class OpenGames(Struct):
    results: list[OpenGame]


class DealVerdict(Struct):
    """`winnable` is null if the search ran out before it could tell."""

    deal: int
    difficulty: str
    winnable: bool | None


def opened_answer(opened: starting.OpenedGame) -> Response:
    state = full_game_state(opened.game_id, opened.state, yours=True)
    return Response(state, 201 if opened.is_new else 200)


OPENED = {200: FullGameState, 201: FullGameState}


class Games(APIView):
    @extend_schema(operation_id="games_list", responses=OpenGames)
    def get(self, request: Request) -> Response:
        """Your open games, up to the 100 latest played."""
        games = starting.open_games(player_id(request))[:OPEN_GAMES_LISTED]
        rows = games.values_list("game_id", "deal", "difficulty", "origin", "started_at", "daily")
        attempts = [game_id for game_id, _, _, origin, *_ in rows if origin == "contest"]
        kinds = hooks.attempts().contest_kinds(attempts)
        return Response(OpenGames([OpenGame(*row, kinds.get(row[0])) for row in rows]))

    @extend_schema(request=NewGame, responses=OPENED)
    def post(self, request: Request) -> Response:
        """Deal a new game. Replacing an untouched game with its own deal keeps it (200)."""
        body = convert(request.data, NewGame)
        opened = starting.new_game(player_id(request), *body.parsed(), body.replaces, body.after)
        return opened_answer(opened)


class Table(APIView):
    @extend_schema(request=DealChoice, responses=OPENED)
    def post(self, request: Request) -> Response:
        """The game to go on with, or your open game of `deal` (200). Else a new one."""
        return opened_answer(
            starting.resume_or_deal(player_id(request), *convert(request.data, DealChoice).parsed())
        )


class Restart(APIView):
    @extend_schema(request=RestartTerms, responses=OPENED)
    def post(self, request: Request, game_id: str) -> Response:
        """Abandon the game for a new one on its layout. Before the first move, keep it (200)."""
        after = convert(request.data or {}, RestartTerms).after
        return opened_answer(starting.restart(player_id(request), game_id, after))


class DealCheck(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(parameters=[OpenApiParameter("difficulty", str)], responses=DealVerdict)
    def get(self, request: Request, text: str) -> Response:
        """Whether a numbered deal can be won."""
        number = parse_deal_number(text)
        difficulty = difficulty_named(request.query_params.get("difficulty", EASY.key))
        winnable = is_winnable(number, difficulty, caller(request))
        return Response(DealVerdict(number, difficulty.key, winnable))
