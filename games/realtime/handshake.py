"""The checks on a socket's opening request: which page sent it, and which player."""

import logging

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import user_of_header, user_of_session
from accounts.sessions import session_key_in
from games.errors import Forbidden

logger = logging.getLogger(__name__)


def origin_is_allowed(headers: dict[str, str]) -> bool:
    """Allows this site's own pages, and programs, which unlike browsers send no Origin."""
    if "origin" not in headers:
        return True
    origin, host = headers["origin"].lower(), headers.get("host", "").lower()
    if origin in _own_origins(host):
        return True
    logger.warning(
        "Refused a socket from a page at %.80r, sent with the Host %.80r: "
        "if that page is this site, set FREECELL_PUBLIC_URL to its address.",
        *(origin, host),
    )
    return False


def _own_origins(host: str) -> list[str]:
    # A proxy may drop the port from `Host`, so the public address counts whatever that says.
    origins = [settings.PUBLIC_URL.geturl()] if settings.PUBLIC_URL else []
    if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        origins.append(f"https://{host}")
        # On a site with TLS, a page that came by plain HTTP could be anyone's forgery.
        if not settings.SECURE_SSL_REDIRECT:
            origins.append(f"http://{host}")
    return origins


def identify(headers: dict[str, str]) -> int | None:
    """The player's id, or None for a stranger."""
    try:
        user = user_of_header(headers.get("authorization", ""))
    except AuthenticationFailed as failure:
        raise Forbidden("bad_token", str(failure.detail)) from failure
    cookies = parse_cookie(headers.get("cookie", ""))
    user = user or user_of_session(session_key_in(cookies))
    return user.pk if user else None
