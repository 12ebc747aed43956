"""The course, each lesson's page, and the help page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.rules.board import run_limit
from games.rules.rulebook import rulebook
from training.course import COURSE

NUMBERS = {each.slug: number for number, each in enumerate(COURSE, start=1)}

PICTURED_CELLS = ["Q♣", "4♠", "K♠", "J♣"]
PICTURED_RUN = ["10♠", "9♥", "8♣", "7♦", "6♠", "5♥"]
PICTURED_ROOM = [(0, 0), (2, 0), (2, 1)]  # empty cells, empty columns


@require_safe
@ensure_csrf_cookie
def course(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/training/course.html", {"course": COURSE})


@require_safe
@ensure_csrf_cookie
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in NUMBERS:
        raise Http404
    number = NUMBERS[slug]
    context = {
        "lesson": COURSE[number - 1],
        "number": number,
        "total": len(COURSE),
        "following": COURSE[number] if number < len(COURSE) else None,
        "page_data": {"rulebook": rulebook(), "lesson": COURSE[number - 1].as_json()},
    }
    return render(request, "frontend/training/lesson.html", context)


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    pictures = [_run_limit_picture(cells, columns) for cells, columns in PICTURED_ROOM]
    return render(request, "frontend/training/help.html", {"pictures": pictures})


def _run_limit_picture(empty_cells: int, empty_columns: int) -> dict[str, object]:
    return {
        "empty_cells": empty_cells,
        "empty_columns": empty_columns,
        "cells": PICTURED_CELLS[empty_cells:] + [""] * empty_cells,
        "run": PICTURED_RUN[: run_limit(empty_cells, empty_columns)],
    }
