"""Who is opening a socket, and from where."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import user_of_header, user_of_session
from games.services.errors import Forbidden


def origin_is_allowed(headers: dict[str, str]) -> bool:
    """Only our own pages, port included. Programs send no Origin, and browsers always do."""
    if "origin" not in headers:
        return True
    host = headers.get("host", "").lower()
    try:
        origin = urlsplit(headers["origin"].lower())
    except ValueError:
        return False
    if settings.SECURE_SSL_REDIRECT and origin.scheme != "https":
        return False  # anyone on the network's path could have written that page
    return origin.netloc == host and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )


def identify(headers: dict[str, str]) -> int | None:
    """The player's id, or None for a stranger."""
    try:
        user = user_of_header(headers.get("authorization", ""))
    except AuthenticationFailed as failure:
        raise Forbidden("bad_token", str(failure.detail)) from failure
    cookies = parse_cookie(headers.get("cookie", ""))
    user = user or user_of_session(cookies.get(settings.SESSION_COOKIE_NAME))
    return user.pk if user else None
