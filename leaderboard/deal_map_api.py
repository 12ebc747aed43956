"""The REST route for a player's map of the numbered deals."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from leaderboard.deal_map import DealMap, map_of, number_on_map, numbered_difficulty


class OwnDealMap(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("deal", description="By default, where you have got to.")],
        responses=DealMap,
    )
    def get(self, request: Request, difficulty: str) -> Response:
        """The numbers that you have won, lost and left open, in the hundred around a deal."""
        chosen = numbered_difficulty(difficulty)
        around = number_on_map(request.query_params.get("deal", ""))
        return Response(map_of(player_id(request), chosen, around))
