"""The list of courses, each lesson's page, and the help page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.rules.board import run_limit
from games.rules.rulebook import rulebook
from training.lessons.courses import COURSES, LESSONS

PICTURED_CELLS = ["Q♣", "4♠", "K♠", "J♣"]
PICTURED_RUN = ["10♠", "9♥", "8♣", "7♦", "6♠", "5♥"]
PICTURED_ROOM = [(0, 0), (2, 0), (2, 1)]  # empty cells, empty columns


@require_safe
@ensure_csrf_cookie
def course(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/training/course.html", {"courses": COURSES})


@require_safe
@ensure_csrf_cookie
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in LESSONS:
        raise Http404
    shown = LESSONS[slug]
    its_course = next(each for each in COURSES if shown in each.lessons)
    number = its_course.lessons.index(shown) + 1
    context = {
        "lesson": shown,
        "course": its_course,
        "number": number,
        "following": its_course.lessons[number:],
        "later_courses": COURSES[COURSES.index(its_course) + 1 :],
        "page_data": {"rulebook": rulebook(), "lesson": shown.as_json()},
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
