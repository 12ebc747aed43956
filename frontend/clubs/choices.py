"""Reads which tables the address of a club's page asks for, and links to the others."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias

from django.http import Http404, HttpRequest
from msgspec import Meta, Struct, ValidationError, convert, structs

from contests.ladder.boards import By
from contests.ladder.climbing import CELLS
from frontend.records.links import address
from games.domain.difficulties import DIFFICULTIES, EASY, RATED, RELAXED
from leaderboard.definitions import Period

Start: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]


class Choice(Struct, frozen=True):
    """What a club's page shows. Each `start` is the number of rows that a list skips."""

    board: Literal["leaderboard", "daily", "ladder"] = "leaderboard"
    difficulty: str = EASY.key
    period: Period = "all"
    by: Literal["moves", "time"] = "moves"
    daily: str = RELAXED.key
    cells: int = CELLS[0]
    streaks: By = "streak"
    start: Start = 0
    season: str = ""
    season_start: Start = 0
    past_start: Start = 0

    def url(self, section: str, **changes: Any) -> str:
        """Returns a relative link to a section of the page. Defaults are left out."""
        wanted, usual = structs.asdict(self) | {"start": 0} | changes, structs.asdict(Choice())
        query = {name: str(value) for name, value in wanted.items() if value != usual[name]}
        return f"{address('', query) or '?'}#{section}"

    def pills(self, name: str, labels: Mapping[Any, str]) -> list[dict[str, object]]:
        """Returns the links for `records/pills.html` that change one choice of board."""
        here = getattr(self, name)
        return [
            {"label": label, "url": self.url("boards", **{name: value}), "is_here": value == here}
            for value, label in labels.items()
        ]

    def paging(self, section: str, name: str, rows: int, *, has_more: bool) -> dict[str, object]:
        """Returns the context for `clubs/paging.html`. `name` is the list's start."""
        start = getattr(self, name)
        return {
            "previous_url": start and self.url(section, **{name: max(start - rows, 0)}),
            "next_url": has_more and self.url(section, **{name: start + rows}),
        }


def choice_of(request: HttpRequest) -> Choice:
    """Raises `Http404` for a table or a page that does not exist."""
    try:
        choice = convert(request.GET.dict(), Choice, strict=False)
    except ValidationError as error:
        raise Http404 from error
    if choice.difficulty in DIFFICULTIES and choice.daily in RATED and choice.cells in CELLS:
        return choice
    raise Http404
