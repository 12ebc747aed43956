"""The leaderboard of settled skills."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import ValidationError, convert

from accounts.authentication import player_of
from frontend.ladder.addresses import paging
from leaderboard.api import Paging
from leaderboard.moderation import is_banned
from training.puzzles.settled import skills_page
from training.puzzles.skills import SETTLED_DEVIATION, SETTLED_PUZZLES, skill_of


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    try:
        start = convert(request.GET.dict(), Paging, strict=False).start
    except ValidationError as error:
        raise Http404 from error
    player = player_of(request)
    rows, has_more, you = skills_page(start, player.pk if player else None)
    skill = skill_of(player.pk) if player else None
    if you and you not in rows:
        rows = sorted([*rows, you], key=lambda row: row.rank)
    context = {
        "rows": rows,
        "you": you,
        "start": start,
        "skill": skill,
        "is_banned": bool(player and is_banned(player.pk)),
        "puzzles_needed": SETTLED_PUZZLES,
        "puzzles_to_go": max(0, SETTLED_PUZZLES - (skill.puzzles if skill else 0)),
        "deviation_needed": SETTLED_DEVIATION,
        **paging(request.path, start, has_more=has_more),
    }
    return render(request, "frontend/puzzles/leaderboard.html", context)
