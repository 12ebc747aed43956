"""Finds the game that a page is about, and shows a refusal to those who may not see it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.authentication import player_of
from frontend.contests.wording import when_games_open
from frontend.tournaments.attempts import hidden_attempt
from games.errors import Forbidden
from games.models import GameSummary
from games.play.visibility import check_may_see


def game_page(
    view: Callable[[HttpRequest, GameSummary], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Hands the view the game that the address names, if the viewer may see it."""

    def guarded(request: HttpRequest, game_id: str) -> HttpResponse:
        summary = get_object_or_404(GameSummary.objects.select_related("game__owner"), pk=game_id)
        owner, viewer = summary.game.owner, player_of(request)
        contest = summary.game.entry.contest if summary.origin == "contest" else None
        try:
            check_may_see(
                viewer.pk if viewer else None,
                owner_id=owner.pk,
                is_private=owner.private_games,
                origin=summary.origin,
                outcome=summary.outcome,
                contest_id=contest.pk if contest else None,
            )
        except Forbidden as refusal:
            if contest and refusal.reason == "contest_not_over":
                if contest.tournament_id:
                    return hidden_attempt(request, contest)
                context = {"contest_id": contest.pk, "opens": when_games_open(contest)}
                return render(request, "frontend/game/hidden_attempt.html", context, status=403)
            if summary.origin == "puzzle":
                return render(request, "frontend/puzzles/hidden.html", status=403)
            if refusal.reason == "game_not_over":
                return render(request, "frontend/ladder/hidden.html", status=403)
            return render(request, "frontend/game/private_game.html", status=403)
        return view(request, summary)

    return guarded
