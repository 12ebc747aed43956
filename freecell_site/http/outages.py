"""Answers with a 503 while the database is failing, for pages as well as the API."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from freecell_site.http.api.errors import problem
from games.store.threads import DATABASE_FAILURES
from games.wire.refusals import as_refusal


def database_failure_behind(error: BaseException | None) -> Exception | None:
    """Finds a database failure among an error's causes, since Django's sessions hide it."""
    while error:
        if isinstance(error, DATABASE_FAILURES):
            return error
        error = error.__context__
    return None


def unavailable(request: HttpRequest, failure: Exception) -> HttpResponse:
    refusal = as_refusal(failure)
    if request.path.startswith("/api/"):
        return JsonResponse(problem(refusal.reason, refusal.message), status=503)
    # The page is rendered without the request, since finding its user needs the database.
    response = HttpResponse(render_to_string("503.html"), status=503)
    add_never_cache_headers(response)
    return response


def _is_unexpected(record: logging.LogRecord) -> bool:
    """Keeps an outage's tracebacks out of the log. `as_refusal` has logged the cause already."""
    return not (record.exc_info and database_failure_behind(record.exc_info[1]))


logging.getLogger("django.request").addFilter(_is_unexpected)
