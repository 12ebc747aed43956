"""Keeps a game's pages from those who may not see it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.authentication import player_of
from frontend.contests.wording import when_games_open
from games.models import GameSummary
from games.services.contests.secrecy import is_revealed


def game_page(
    view: Callable[[HttpRequest, GameSummary], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Hands the view the game that the address names, if the viewer may see it."""

    def guarded(request: HttpRequest, game_id: str) -> HttpResponse:
        summary = get_object_or_404(GameSummary.objects.select_related("game__owner"), pk=game_id)
        owner, viewer = summary.game.owner, player_of(request)
        if owner.private_games and owner != viewer:
            return render(request, "frontend/private_game.html", status=403)
        if summary.origin == "contest" and owner != viewer:
            contest = summary.game.entry.contest
            if not is_revealed(contest.pk, viewer.pk if viewer else None):
                context = {"contest_id": contest.pk, "opens": when_games_open(contest)}
                return render(request, "frontend/hidden_attempt.html", context, status=403)
        return view(request, summary)

    return guarded
