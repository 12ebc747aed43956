"""The service worker's script, the release that it stores, and the viewer for a cached page."""

import json
from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend.offline.release import NEEDS_SERVER, current_release
from frontend.viewer import describe_viewer
from games.domain.difficulties import DIFFICULTIES
from games.rules.deals import LAST_DEAL


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs the worker again whenever this text changes, so it names the release."""
    site = {
        "release": current_release().id,
        "needsServer": NEEDS_SERVER,
        "lastDeal": LAST_DEAL,
        "difficulties": list(DIFFICULTIES),
    }
    code = json.dumps(static("frontend/offline/service-worker.js"))
    script = f"const SITE = {json.dumps(site)};\nimportScripts({code});\n"
    return HttpResponse(script, "text/javascript")


@require_safe
@never_cache
def release(request: HttpRequest) -> JsonResponse:
    return JsonResponse(asdict(current_release()))


@require_safe
@never_cache
@ensure_csrf_cookie
def viewer(request: HttpRequest) -> JsonResponse:
    """Gives a cached page the two things that come with a page from the server."""
    return JsonResponse(describe_viewer(request))
