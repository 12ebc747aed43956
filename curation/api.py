"""A published collection, and a player's answer on how hard a rated game was."""

from typing import Literal

from drf_spectacular.utils import extend_schema
from msgspec import Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from curation import published
from games.domain.difficulties import difficulty_named


class FeedbackAnswer(Struct, forbid_unknown_fields=True):
    answer: Literal["too_easy", "about_right", "too_hard"]


class PublishedCollection(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=published.CollectionProgress)
    def get(self, request: Request, difficulty: str) -> Response:
        """The deals of a rated difficulty, in the order in which New Deal gives them."""
        return Response(published.progress(difficulty_named(difficulty), request.user.pk))


class GameFeedback(APIView):
    @extend_schema(request=FeedbackAnswer, responses={204: None})
    def post(self, request: Request, game_id: str) -> Response:
        """Say how hard one of your finished rated games was. A later answer replaces this one."""
        answer = convert(request.data, FeedbackAnswer).answer
        published.give_feedback(game_id, player_id(request), answer)
        return Response(status=204)
