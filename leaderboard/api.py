"""The REST routes for leaderboards, personal records and the result of a game."""

from typing import Annotated, Any, get_args

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct, convert, defstruct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from games import hooks
from games.domain.difficulties import DIFFICULTIES
from games.errors import Forbidden, NotFound
from games.store.prepared import prepared
from leaderboard.definitions import TIE_BREAKS, Metric, Period, Wins, chosen_leaderboard
from leaderboard.grades import Grade, graded
from leaderboard.listing import Listing, listing_of
from leaderboard.models import Result
from leaderboard.ranking import Row, page, page_after
from leaderboard.records import Records, new_bests, par_of, records_of
from leaderboard.streaks import streak_at

_RESULT_COLUMNS = [field.attname for field in Result._meta.fields]


class GameResult(Struct):
    won: bool
    moves: int
    elapsed_ms: int
    score: int | None
    undos: int
    hints: int
    new_bests: list[str]
    par: int | None
    feedback: str | None
    listing: Listing | None
    streak: int


# The schema of the records. A key such as `one-cell` cannot be a field's name, so each is renamed.
_FIELDS = {key.replace("-", "_"): key for key in DIFFICULTIES}
AllRecords = defstruct("AllRecords", [(name, Records) for name in _FIELDS], rename=_FIELDS)


class OwnRecords(APIView):
    @extend_schema(responses=AllRecords)
    def get(self, request: Request) -> Response:
        """Your totals and bests at each difficulty."""
        return Response(records_of(player_id(request)))


class OwnResult(APIView):
    @extend_schema(responses=GameResult)
    def get(self, request: Request, game_id: str) -> Response:
        """How one of your finished games went, and which of your bests it beat."""
        player = player_id(request)
        if not (found := _own_result(game_id, player)):
            raise NotFound("finished game of yours")
        grade, status, feedback, *columns = found[0]
        result = Result.from_db(None, _RESULT_COLUMNS, columns)
        figures = result.moves, result.elapsed_ms, result.score, result.undos, result.hints
        bests, par = new_bests(result, player), _par_unless_sealed(result)
        listing = listing_of(result, Grade(grade), status, player) if result.won else None
        streak = streak_at(result, player)
        return Response(GameResult(result.won, *figures, bests, par, feedback, listing, streak))


def _par_unless_sealed(result: Result) -> int | None:
    if (par := par_of(result)) and result.deal:
        try:
            hooks.seals().refuse_sealed_number(result.deal)
        except Forbidden:
            return None
    return par


@prepared
def _own_result(game_id: str, player: int) -> QuerySet[Any, Any]:
    own = graded(Result.objects.filter(pk=game_id, owner=player))
    return own.values_list("grade", "listing", "game__feedback__answer", *_RESULT_COLUMNS)


class Paging(Struct):
    start: Annotated[int, Meta(ge=0, lt=2**31)] = 0


START = OpenApiParameter("start", int, description="How many rows to skip.")
# These parameters choose one of a difficulty's leaderboards.
CHOICE = [
    OpenApiParameter("wins", enum=get_args(Wins), default="clean"),
    OpenApiParameter("by", enum=get_args(Metric), description="Moves or time, if rated."),
    OpenApiParameter("period", enum=get_args(Period), default="all"),
    OpenApiParameter("deal", description="One deal's leaderboard, for all time."),
]


def next_page(request: Request, start: int, has_more: bool) -> str | None:
    return page_after(request.build_absolute_uri(), start, has_more)


class BoardPage(Struct):
    """`you` is the caller's row, however far down it is."""

    results: list[Row]
    next: str | None
    you: Row | None
    order: str


class LeaderboardView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[*CHOICE, START],
        responses=BoardPage,
    )
    def get(self, request: Request, difficulty: str) -> Response:
        """Each player's best win, 50 a page."""
        query = request.query_params.dict()
        leaderboard, wins = chosen_leaderboard(difficulty, query)
        start = convert(query, Paging, strict=False).start
        rows, has_more, you = page(leaderboard, wins, start, request.user.pk)
        following = next_page(request, start, has_more)
        return Response(BoardPage(rows, following, you, TIE_BREAKS[leaderboard.by]))
