"""The REST route for a player's own insights."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from training.insights.report import Insights, insights_of


class OwnInsights(APIView):
    @extend_schema(responses=Insights)
    def get(self, request: Request) -> Response:
        """What your latest 200 games show. Ask again while `waiting` is above zero."""
        return Response(insights_of(player_id(request)))
