"""Django middleware that limits link previews, and shows refusals as pages."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.fair_use import limits
from accounts.fair_use.addresses import address_of
from freecell_site.http.api.errors import status_of
from games.rules.errors import Refusal

Handler = Callable[[HttpRequest], HttpResponse]


def limit_pictures(get_response: Handler) -> Handler:
    """Limits link previews, which are the costliest pages that a stranger can ask for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_picture = request.path_info.endswith("/picture.png")
        if is_picture and not limits.PICTURES.allows(address_of(request)):
            return HttpResponse(limits.PICTURES.message, "text/plain", status=429)
        return get_response(request)

    return middleware


class RefusalPages(MiddlewareMixin):
    """Shows a refusal that a view did not catch as a page with its message, not a server error."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "frontend/refused.html", {"refusal": error}, status=status_of(error))
