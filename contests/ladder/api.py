"""The ladder's REST views."""

from typing import cast, get_args

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from accounts.models import User
from contests.ladder.boards import By, LadderRow, OwnStanding, board_page, own_standing
from contests.ladder.climbing import CELLS, ladder_game, require_ladder
from contests.ladder.climbs import Climb, ClimbGame, climbs_of, games_of
from games.api.new_games import OPENED, opened_answer
from leaderboard.api import START, Paging, next_page


class BoardChoice(Paging):
    by: By = "streak"


class LadderPage(Struct):
    """`you` is the caller's own standing, wherever it is."""

    results: list[LadderRow]
    next: str | None
    you: OwnStanding | None


class OwnStandings(Struct):
    results: list[OwnStanding]


class OwnClimbs(Struct):
    results: list[Climb]
    next: str | None


class ClimbPage(Struct):
    climb: Climb
    player: str | None
    results: list[ClimbGame]
    next: str | None


class Ladders(APIView):
    @extend_schema(operation_id="ladder_list", responses=OwnStandings)
    def get(self, request: Request) -> Response:
        """Your streaks at each number of cells, from 4 to 0."""
        player = cast(User, request.user)
        return Response(OwnStandings([own_standing(player, cells) for cells in CELLS]))


class LadderBoard(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[OpenApiParameter("by", enum=get_args(By), default="streak"), START],
        responses=LadderPage,
    )
    def get(self, request: Request, cells: int) -> Response:
        """The accounts with a streak at this number of cells, by current or best, 50 a page."""
        require_ladder(cells)
        choice = convert(request.query_params.dict(), BoardChoice, strict=False)
        rows, has_more = board_page(cells, choice.by, choice.start)
        viewer = request.user
        you = own_standing(viewer, cells, choice.by) if isinstance(viewer, User) else None
        return Response(LadderPage(rows, next_page(request, choice.start, has_more), you))


class LadderGame(APIView):
    @extend_schema(request=None, responses=OPENED)
    def post(self, request: Request, cells: int) -> Response:
        """Your open ladder game (200). If you have none, the next is dealt (201)."""
        require_ladder(cells)
        return opened_answer(ladder_game(player_id(request), cells))


class Climbs(APIView):
    @extend_schema(parameters=[START], responses=OwnClimbs)
    def get(self, request: Request, cells: int) -> Response:
        """Your climbs, latest first. A climb is a run of ladder games that ends with a loss."""
        require_ladder(cells)
        start = convert(request.query_params.dict(), Paging, strict=False).start
        climbs, has_more = climbs_of(player_id(request), cells, start)
        return Response(OwnClimbs(climbs, next_page(request, start, has_more)))


class OneClimb(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(operation_id="ladder_climb", parameters=[START], responses=ClimbPage)
    def get(self, request: Request, climb_id: str) -> Response:
        """The games of one climb, latest first."""
        start = convert(request.query_params.dict(), Paging, strict=False).start
        found = games_of(climb_id, request.user.pk, start)
        following = next_page(request, start, found.has_more)
        return Response(ClimbPage(found.climb, found.player, found.games, following))
