from drf_spectacular.utils import extend_schema
from msgspec import Struct, defstruct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.domain.difficulties import DIFFICULTIES
from games.models import Feedback
from games.services.errors import NotFound
from leaderboard.models import Result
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


class OwnRecords(APIView):
    @extend_schema(responses=defstruct("AllRecords", [(key, Records) for key in DIFFICULTIES]))
    def get(self, request: Request) -> Response:
        """Your totals and bests at each difficulty."""
        return Response(records_of(player_id(request)))


class OwnResult(APIView):
    @extend_schema(responses=GameResult)
    def get(self, request: Request, game_id: str) -> Response:
        """How one of your finished games went, and which of your bests it beat."""
        results = Result.objects.select_related("game").filter(game__owner_id=player_id(request))
        result = results.filter(pk=game_id).first()
        if not result:
            raise NotFound("finished game of yours")
        figures = result.moves, result.elapsed_ms, result.score, result.undos, result.hints
        feedback = Feedback.objects.filter(pk=game_id).values_list("answer", flat=True).first()
        return Response(
            GameResult(result.won, *figures, new_bests(result), par_of(result), feedback)
        )
