"""A game's replay, its review and analysis, its par and its exports."""

from collections.abc import Callable
from typing import Annotated, Any, cast

import msgspec
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, player_id
from accounts.models import User
from games.domain.events import Record
from games.errors import NotFound
from games.formats.export_text import write_paste
from games.help.permission import admit_to_verdicts
from games.help.reviews import ask_for_review
from games.help.tries import judge_try
from games.jobs.side_process import FEW_EVENTS, aside
from games.play.par import par_after_win
from games.play.visibility import look_at, look_to_export
from games.solver.review import Findings
from games.solver.second_try import MoveVerdict
from games.store.read import read_records
from games.wire.exports import exported
from games.wire.replay import Replay, happenings
from games.wire.states import full_game_state


class ReviewProgress(msgspec.Struct):
    progress: float


class TriedMove(msgspec.Struct, forbid_unknown_fields=True):
    """`moves` are played after the game's first `after` moves."""

    after: Annotated[int, msgspec.Meta(ge=0)]
    moves: Annotated[list[str], msgspec.Meta(min_length=1, max_length=100)]


class Par(msgspec.Struct):
    """`par` is null while the deal is sealed, or if the solver finds no win."""

    par: int | None


class GameReplay(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=Replay)
    def get(self, request: Request, game_id: str) -> Response:
        """Everything that changed the board, in one answer."""
        game = look_at(game_id, request.user.pk)
        state = full_game_state(game_id, game.state, yours=game.owner_id == request.user.pk)
        accounts = User.objects.filter(pk=game.owner_id, is_guest=False)
        player = accounts.values_list("username", flat=True).first()
        events = _json_aside(_happenings, game_id, state.version)
        return Response(Replay(state, player, cast(Any, events)))


class GameReview(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses={200: Findings, 202: ReviewProgress})
    def get(self, request: Request, game_id: str) -> Response:
        """Ask again until it is 200. A review counts as help with the deal."""
        review = ask_for_review(game_id, request.user.pk, caller(request))
        if review.findings:
            return Response(msgspec.Raw(review.findings.encode()))
        return Response(ReviewProgress(review.progress), 202)


class GameTry(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(request=TriedMove, responses=MoveVerdict)
    def post(self, request: Request, game_id: str) -> Response:
        """Judge the last of the moves, with the reason. It is refused or counted like a review."""
        tried = msgspec.convert(request.data, TriedMove)
        who = caller(request)
        return Response(judge_try(game_id, request.user.pk, who, tried.after, tried.moves))


class GameAnalysis(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, game_id: str) -> Response:
        """Ask before analysing a game on the device. It is refused or counted like a review."""
        admit_to_verdicts(game_id, request.user.pk)
        return Response(status=204)


class GamePar(APIView):
    @extend_schema(responses=Par)
    def get(self, request: Request, game_id: str) -> Response:
        """The par of a solo game that you have won. It does not count as help."""
        return Response(Par(par_after_win(game_id, player_id(request))))


class TextExport(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        operation_id="games_export_text", responses={(200, "text/plain"): OpenApiTypes.STR}
    )
    def get(self, request: Request, game_id: str) -> HttpResponse:
        """The layout and the line, as Freecell Solver's users write them."""
        state = look_to_export(game_id, request.user.pk).state
        parts = state.deal, state.dealt.layout, state.steps
        text = aside(write_paste, *parts, is_large=state.moves > FEW_EVENTS)
        return HttpResponse(text, "text/plain; charset=utf-8", headers=_as_file(game_id, "txt"))


class JsonExport(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(operation_id="games_export_json", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game_id: str) -> Response:
        """Every event, as `{"id", "events"}`."""
        version = look_to_export(game_id, request.user.pk).version
        return Response(_json_aside(exported, game_id, version), headers=_as_file(game_id, "json"))


Rendering = Callable[[str, list[Record]], object]


def _json_aside(render: Rendering, game_id: str, version: int) -> msgspec.Raw:
    return msgspec.Raw(aside(_as_json, render, game_id, version, is_large=version > FEW_EVENTS))


def _as_json(render: Rendering, game_id: str, version: int) -> bytes:
    if not (records := read_records(game_id, limit=version)):
        raise NotFound
    return msgspec.json.encode(render(game_id, records))


def _happenings(game_id: str, records: list[Record]) -> object:
    return happenings(records)


def _as_file(game_id: str, extension: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="freecell-{game_id}.{extension}"'}
