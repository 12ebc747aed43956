"""A release is the set of pages and static files that a device keeps for use with no server."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import resolve, reverse

from frontend.viewer import RequestFromNobody
from training.lessons.courses import LESSONS

STATIC_SOURCES = Path(__file__).parents[1] / "static"
# Style sheets and scripts load these kinds of file, so a page's HTML need not name them.
LOADED_INDIRECTLY = (".svg", ".png", ".wasm")
# The page that stands in for all those that need the server is kept under this path.
NEEDS_SERVER = "/offline/needs-server"


@dataclass(frozen=True)
class Release:
    id: str
    pages: dict[str, str]  # HTML by path
    files: list[str]  # hashed addresses


@cache
def current_release() -> Release:
    """Renders the release. Its id changes with any page, file or content security policy."""
    paths = [reverse(name) for name in ("table", "help", "lessons", "settings")]
    paths += [reverse("lesson", args=[slug]) for slug in LESSONS]
    pages = {path: _render(path) for path in paths}
    pages[NEEDS_SERVER] = render_to_string(
        "frontend/offline/needs_server.html", request=RequestFromNobody(NEEDS_SERVER)
    )
    files = sorted(_files_named_in(pages.values()) | _files_loaded_indirectly())
    contents = json.dumps([pages, files, settings.CONTENT_SECURITY_POLICY])
    return Release(hashlib.sha256(contents.encode()).hexdigest()[:16], pages, files)


def _render(path: str) -> str:
    route = resolve(path)
    html: bytes = route.func(RequestFromNobody(path), **route.kwargs).content
    return html.decode()


def _files_named_in(pages: Iterable[str]) -> set[str]:
    address = re.compile(f'"({re.escape(settings.STATIC_URL)}[^"]+)"')
    return {found for html in pages for found in address.findall(html)}


def _files_loaded_indirectly() -> set[str]:
    return {
        static(path.relative_to(STATIC_SOURCES).as_posix())
        for path in STATIC_SOURCES.rglob("*")
        if path.suffix in LOADED_INDIRECTLY and not path.name.startswith(".")
    }
