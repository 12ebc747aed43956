"""Finds who made a request: a program by its bearer token, and a browser by its session."""

from django.contrib import auth
from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.fair_use.addresses import address_of
from accounts.guests import guest_in
from accounts.models import User
from accounts.sessions import SessionStore
from accounts.tokens import user_of_token


def user_of_header(authorization: str) -> User | None:
    """Returns the user of a bearer token, or None for another scheme, such as a proxy's Basic."""
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    if user := user_of_token(token.strip()):
        return user
    raise AuthenticationFailed("That token is unknown or revoked.", "bad_token")


def user_of_session(session_key: str | None) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = auth.get_user(request)
    return player_of(request)


def player_of(request: HttpRequest) -> User | None:
    """Returns the account or the guest behind a browser's request. It writes nothing."""
    return request.user if isinstance(request.user, User) else guest_in(request.session)


def player_id(request: Request) -> int:
    """Returns the caller's id, in a view that demands authentication."""
    assert isinstance(request.user, User)
    return request.user.pk


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        user = user_of_header(request.headers.get("Authorization", ""))
        return (user, None) if user else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BrowserAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        if not (player := player_of(request._request)):
            return None
        self.enforce_csrf(request)
        return player, None

    def enforce_csrf(self, request: Request) -> None:
        try:
            super().enforce_csrf(request)
        except PermissionDenied as error:
            advice = "This page is out of date, or its cookies were cleared. Reload it."
            raise PermissionDenied(f"{advice} ({error.detail})") from error


def caller(request: Request) -> object:
    """Returns whom a limit should count: the player, or a stranger's address."""
    return request.user.pk or address_of(request)
