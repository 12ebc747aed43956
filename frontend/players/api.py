"""The REST route of a public profile."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from frontend.players.profiles import PublicProfile, profile_named


class PublicProfileView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=PublicProfile)
    def get(self, request: Request, name: str) -> Response:
        """An account's records, streaks, skill and latest games. 404 if its games are private."""
        return Response(profile_named(name))
