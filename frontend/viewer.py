"""Tells each page's script who is looking, and keeps caches from showing that page to others."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from msgspec import structs

from accounts.authentication import player_of
from accounts.preferences import Preferences, preferences_of

Handler = Callable[[HttpRequest], HttpResponse]


class RequestFromNobody(HttpRequest):
    """A request with no cookies, session or user, for a page that any viewer's device may keep."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self.method, self.path, self.path_info = "GET", path, path


def context(request: HttpRequest) -> dict[str, Any]:
    """The viewer is looked up only if a template asks. A request refused early has no user."""
    cookie = {"csrf_cookie": settings.CSRF_COOKIE_NAME}
    if isinstance(request, RequestFromNobody):
        return {"viewer": {"account": None, "isFromCache": True}, "for_nobody": True, **cookie}
    if not hasattr(request, "user"):
        return {}
    return {"viewer": cache(partial(describe_viewer, request)), **cookie}


def describe_viewer(request: HttpRequest) -> dict[str, Any]:
    player = player_of(request)
    account = player if player and not player.is_guest else None
    return {
        "account": account.pk if account else None,
        "name": account.username if account else None,
        "is_guest": bool(player and player.is_guest),
        "preferences": structs.asdict(preferences_of(player) if player else Preferences()),
    }


def never_store_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            add_never_cache_headers(response)
        return response

    return middleware
