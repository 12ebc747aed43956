"""The REST views for becoming a guest, starting a session and changing preferences."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import BrowserAuthentication, player_id
from accounts.fair_use import limits
from accounts.fair_use.addresses import address_of
from accounts.guests import create_guest, note_visit, remember_guest
from accounts.models import User
from accounts.preferences import PreferenceChanges, Preferences, change_preferences, preferences_of
from accounts.tokens import issue_token


class NewToken(Struct):
    token: str


class Player(Struct):
    name: str
    guest: bool


def _admit_guest(request: Request) -> User:
    if not limits.GUESTS.allows(address_of(request)):
        raise Throttled(detail=limits.GUESTS.message, code="rate_limited")
    return create_guest()


class Guests(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(request=None, responses={201: NewToken})
    def post(self, request: Request) -> Response:
        """Become a new guest. Send the token as `Authorization: Bearer TOKEN`."""
        with transaction.atomic():
            return Response(NewToken(issue_token(_admit_guest(request))), 201)


class Session(APIView):
    authentication_classes = (BrowserAuthentication,)
    permission_classes = (AllowAny,)

    @extend_schema(request=None, responses=Player)
    def post(self, request: Request) -> Response:
        """For browsers: renew this session, or start one as a new guest."""
        user = request.user
        if not isinstance(user, User):
            # DRF skips this check for strangers, but another site could replace a guest's cookie.
            BrowserAuthentication().enforce_csrf(request)
            user = _admit_guest(request)
            remember_guest(request.session, user)
        if user.is_guest:
            note_visit(user)
        request.session.modified = True
        return Response(Player(user.username, user.is_guest))


class OwnPreferences(APIView):
    @extend_schema(responses=Preferences)
    def get(self, request: Request) -> Response:
        """The caller's preferences."""
        assert isinstance(request.user, User)
        return Response(preferences_of(request.user))

    @extend_schema(request=PreferenceChanges, responses=Preferences)
    def patch(self, request: Request) -> Response:
        """Change the preferences that are named, and leave the rest."""
        if not limits.PREFERENCES.allows(player_id(request)):
            raise Throttled(detail=limits.PREFERENCES.message, code="rate_limited")
        return Response(change_preferences(player_id(request), request.data))
