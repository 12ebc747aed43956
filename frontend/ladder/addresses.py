"""Reads what the address of a ladder's page asks for, and links a list's pages."""

from django.http import Http404, HttpRequest
from msgspec import ValidationError, convert

from contests.ladder.boards import By
from contests.ladder.climbing import CELLS
from frontend.records.links import address
from leaderboard.api import Paging
from leaderboard.ranking import ROWS_A_PAGE


class Choice(Paging):
    by: By = "streak"


def choice_of(request: HttpRequest, cells: int | None = None) -> Choice:
    """Raises `Http404` for a ladder, a board or a page that does not exist."""
    if cells is not None and cells not in CELLS:
        raise Http404
    try:
        return convert(request.GET.dict(), Choice, strict=False)
    except ValidationError as error:
        raise Http404 from error


def paging(path: str, start: int, *, has_more: bool, **query: object) -> dict[str, str | None]:
    """Returns the context for `records/paging.html`."""
    earlier = address(path, query | {"start": max(start - ROWS_A_PAGE, 0)})
    later = address(path, query | {"start": start + ROWS_A_PAGE})
    return {"previous_url": earlier if start else None, "next_url": later if has_more else None}
