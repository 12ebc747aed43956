"""The REST route for a player's own finished games."""

from typing import get_args

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.difficulties import DIFFICULTIES
from leaderboard.history import GAMES_A_PAGE, Outcome, PastGame, chosen_games, history_of


class HistoryPage(Struct):
    results: list[PastGame]
    next: str | None


class OwnHistory(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("difficulty", enum=list(DIFFICULTIES)),
            OpenApiParameter("outcome", enum=get_args(Outcome)),
            OpenApiParameter("deal"),
            OpenApiParameter("start", int, description="How many games to skip."),
        ],
        responses=HistoryPage,
    )
    def get(self, request: Request) -> Response:
        """The games that you won, or gave up after a move: newest first, 25 a page."""
        selection = chosen_games(request.query_params.dict())
        games, has_more = history_of(player_id(request), selection)
        following = selection.start + GAMES_A_PAGE
        url = replace_query_param(request.build_absolute_uri(), "start", following)
        return Response(HistoryPage(games, url if has_more else None))
