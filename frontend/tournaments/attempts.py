"""What the pages of a game need to know when it is an attempt at a tournament's deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.authentication import player_of
from contests.api import site_of
from contests.models import Contest, Tournament
from contests.tournaments.finding import tournament_for
from contests.tournaments.standings import summary_of
from frontend.tournaments.wording import name_of
from games.errors import NotFound


def known_tournament(request: HttpRequest, deal: Contest) -> Tournament | None:
    """Returns the deal's tournament, unless that belongs to a club which the viewer is not in."""
    viewer = player_of(request)
    try:
        return tournament_for(deal.tournament_id or "", viewer.pk if viewer else None)
    except NotFound:
        return None


def hidden_attempt(request: HttpRequest, deal: Contest) -> HttpResponse:
    """The refusal of someone else's attempt. An outsider learns nothing of a club's tournament."""
    context = {"tournament": known_tournament(request, deal)}
    return render(request, "frontend/tournaments/hidden_attempt.html", context, status=403)


def replay_context(request: HttpRequest, deal: Contest) -> dict[str, object]:
    """A former member keeps their own replay, without the tournament's name or standings."""
    found = known_tournament(request, deal)
    name = name_of(summary_of(found, site_of(request))) if found else "Tournament"
    return {
        "name": f"{name}, deal {deal.position}",
        "in_tournament": True,
        "standings_url": found and reverse("tournament", args=[found.pk]),
        "seal_source": found and f"tournaments/{found.pk}",
    }
