"""The health check, and the views that answer bad requests and server errors."""

import logging
import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.views import defaults
from django.views.decorators.cache import never_cache

from freecell_site.http.outages import database_failure_behind, unavailable
from freecell_site.operations import readiness

logger = logging.getLogger(__name__)


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if obstacle := readiness.obstacle():
        return HttpResponse(f"{obstacle}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def not_upgraded(request: HttpRequest) -> HttpResponse:
    advice = (
        "A socket was asked for as a plain page: "
        "a proxy in front must pass on the Upgrade and Connection headers, over HTTP/1.1."
    )
    logger.warning(advice)
    return HttpResponse(f"{advice}\n", "text/plain", status=426)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "This server does not answer to that name. Add it to FREECELL_ALLOWED_HOSTS.\n"
        return HttpResponse(advice, "text/plain", status=400)
    if failure := database_failure_behind(exception):
        return unavailable(request, failure)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if failure := database_failure_behind(sys.exception()):
        return unavailable(request, failure)
    return defaults.server_error(request)
