"""Django's sessions in the database, under cookie names that belong to this installation."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.core import signing
from django.http import HttpRequest, HttpResponse

from accounts.models import Installation

# These are Django's usual cookie names. Browsers that knew an older version still send them.
PLAIN_SESSION_COOKIE, PLAIN_CSRF_COOKIE = "sessionid", "csrftoken"


class _AnySignature(signing.TimestampSigner):
    def unsign(self, value: str, max_age: Any = None) -> str:
        return value.rsplit(self.sep, 2)[0]


class SessionStore(db.SessionStore):
    def decode(self, session_data: bytes | str) -> Any:
        """Reads a session under any secret key, so that a wrong one costs no guest their games.

        The data never leaves our own table. An account's session is still tied to the key, by the
        hash of its password that Django keeps there.
        """
        return _AnySignature().unsign_object(str(session_data), serializer=self.serializer)

    def _validate_session_key(self, key: str | None) -> bool:
        """Accepts only letters and digits. A cookie can hold NUL, which PostgreSQL refuses."""
        return bool(key and len(key) >= 8 and key.isascii() and key.isalnum())


@cache
def _installation_name() -> str:
    return Installation.current().name


def name_cookies() -> None:
    """Puts the installation's name in the names of its cookies.

    Browsers share cookies between all the sites on one host, whatever their ports.
    """
    prefix = f"freecell_{_installation_name()}"
    settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME = f"{prefix}_session", f"{prefix}_csrf"


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """Returns the session key. A cookie with Django's usual name counts only if it is ours."""
    name_cookies()
    if own := cookies.get(settings.SESSION_COOKIE_NAME):
        return own
    plain = SessionStore(cookies.get(PLAIN_SESSION_COOKIE))
    return plain.session_key if plain.session_key and plain.exists(plain.session_key) else None


class OwnCookiesMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if request.path_info == "/healthz":
            request.session = SessionStore()  # it must answer while the database cannot
            return
        request.session = SessionStore(session_key_in(request.COOKIES))
        if plain := request.COOKIES.get(PLAIN_CSRF_COOKIE):
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, plain)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = getattr(request, "session", None)
        if session is None or request.path_info == "/healthz":
            return response
        if session.accessed and session.session_key:
            # Saving the session sets the cookie under our own name.
            session.modified |= settings.SESSION_COOKIE_NAME not in request.COOKIES
        return super().process_response(request, response)
