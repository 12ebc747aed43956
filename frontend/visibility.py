"""Keeps a private game's pages to its player."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.authentication import player_of
from games.models import GameSummary


def game_page(
    view: Callable[[HttpRequest, GameSummary], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Hands the view the game that the address names, if the viewer may see it."""

    def guarded(request: HttpRequest, game_id: str) -> HttpResponse:
        summary = get_object_or_404(GameSummary.objects.select_related("game__owner"), pk=game_id)
        owner = summary.game.owner
        if owner.private_games and owner != player_of(request):
            return render(request, "frontend/private_game.html", status=403)
        return view(request, summary)

    return guarded
