from typing import Annotated, get_args

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct, convert, defstruct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.difficulties import DIFFICULTIES
from games.models import Feedback
from games.services.errors import NotFound
from leaderboard.boards import TIE_BREAKS, Metric, Period, Wins, chosen_board
from leaderboard.grades import graded
from leaderboard.listing import Listing, listing_of
from leaderboard.models import Result
from leaderboard.ranking import Row, own_row, page
from leaderboard.records import Records, new_bests, par_of, records_of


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


class OwnRecords(APIView):
    @extend_schema(responses=defstruct("AllRecords", [(key, Records) for key in DIFFICULTIES]))
    def get(self, request: Request) -> Response:
        """Your totals and bests at each difficulty."""
        return Response(records_of(player_id(request)))


class OwnResult(APIView):
    @extend_schema(responses=GameResult)
    def get(self, request: Request, game_id: str) -> Response:
        """How one of your finished games went, and which of your bests it beat."""
        results = graded(Result.objects.select_related("game")).filter(
            game__owner_id=player_id(request)
        )
        result = results.filter(pk=game_id).first()
        if not result:
            raise NotFound("finished game of yours")
        figures = result.moves, result.elapsed_ms, result.score, result.undos, result.hints
        feedback = Feedback.objects.filter(pk=game_id).values_list("answer", flat=True).first()
        listing = listing_of(result, player_id(request)) if result.won else None
        return Response(
            GameResult(result.won, *figures, new_bests(result), par_of(result), feedback, listing)
        )


class Paging(Struct):
    start: Annotated[int, Meta(ge=0, lt=2**31)] = 0


class BoardPage(Struct):
    """`you` is the caller's row, however far down it is."""

    results: list[Row]
    next: str | None
    you: Row | None
    order: str


class Leaderboard(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[
            OpenApiParameter("wins", enum=get_args(Wins), default="clean"),
            OpenApiParameter("by", enum=get_args(Metric), description="Moves or time, if rated."),
            OpenApiParameter("period", enum=get_args(Period), default="all"),
            OpenApiParameter("deal", description="One deal's board, for all time."),
            OpenApiParameter("start", int, description="How many rows to skip."),
        ],
        responses=BoardPage,
    )
    def get(self, request: Request, difficulty: str) -> Response:
        """Each player's best win, 50 a page."""
        query = request.query_params.dict()
        board, wins = chosen_board(difficulty, query)
        start = convert(query, Paging, strict=False).start
        rows, has_more = page(board, wins, start)
        url = replace_query_param(request.build_absolute_uri(), "start", start + len(rows))
        you = own_row(board, wins, request.user.pk)
        return Response(BoardPage(rows, url if has_more else None, you, TIE_BREAKS[board.by]))
