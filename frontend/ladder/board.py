"""The rows of a ladder's board, which its page fetches again after each change."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from accounts.models import User
from contests.ladder.boards import LadderRow, OwnStanding, board_page, own_standing
from frontend.ladder.addresses import Choice, choice_of, paging


@require_safe
def rows(request: HttpRequest, cells: int) -> HttpResponse:
    choice, viewer = choice_of(request, cells), player_of(request)
    own = own_standing(viewer, cells, choice.by) if viewer else None
    return render(request, "frontend/ladder/rows.html", board_context(cells, choice, viewer, own))


def board_context(
    cells: int, choice: Choice, viewer: User | None, own: OwnStanding | None
) -> dict[str, object]:
    """The viewer's row is added at the top or the foot if it belongs to another page."""
    lines, has_more = board_page(cells, choice.by, choice.start)
    you = None
    if lines and viewer and own and own.rank:
        figures = own.streak, own.best, own.climb, own.best_climb
        you = LadderRow(own.rank, viewer.username, *figures, profile=not viewer.private_games)
        lines = [you if line.player == you.player else line for line in lines]
        if you not in lines:
            lines.insert(0 if you.rank <= choice.start else len(lines), you)
    path = reverse("ladder", args=[cells])
    return {
        "choice": choice,
        "lines": lines,
        "you": you,
        **paging(path, choice.start, has_more=has_more, by=choice.by),
    }
