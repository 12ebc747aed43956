"""The page holds no moves: its script fetches them, so that seeing them is recorded as help."""

import re
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from frontend.visibility import game_page
from games.domain.difficulties import difficulty_named
from games.models import GameSummary
from games.rules.rulebook import rulebook

STATIC = Path(__file__).resolve().parents[1] / "static"
IMPORTED_PATH = re.compile(r'^import .* from "(.+)";$', re.MULTILINE)


@require_safe
@game_page
def replay(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    return replay_page(request, summary)


@ensure_csrf_cookie
def replay_page(request: HttpRequest, summary: GameSummary) -> HttpResponse:
    context = {
        "summary": summary,
        "name": f"Deal #{summary.deal}" if summary.deal else "Pasted board",
        "kind": _kind(summary),
        "modules": _modules(),
        "page_data": {"rulebook": rulebook(), "game": summary.pk},
    }
    return render(request, "frontend/replay/page.html", context)


def _kind(summary: GameSummary) -> str:
    unranked = {"import": "Imported", "practice": "Practice"}
    return unranked.get(summary.origin) or difficulty_named(summary.difficulty).label


@cache
def _modules() -> list[str]:
    """Everything that the script imports, so that the browser can fetch it all at once."""
    found = [STATIC / "frontend" / "replay" / "main.js"]
    for module in found:
        paths = IMPORTED_PATH.findall(module.read_text(encoding="utf-8"))
        found += {(module.parent / path).resolve() for path in paths} - set(found)
    return sorted(module.relative_to(STATIC).as_posix() for module in found)
