"""The profile's panel of insights."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.authentication import player_of
from frontend.insights.cards import cards, headline
from training.insights.report import insights_of


@require_safe
@cache_control(private=True, no_store=True)
def panel(request: HttpRequest) -> HttpResponse:
    """Renders the panel alone, for the profile to fetch while games are being studied."""
    player = player_of(request)
    context = {"player": player, **profile_insights(player.pk)} if player else {}
    return render(request, "frontend/insights/panel.html", context)


def profile_insights(player_id: int) -> dict[str, object]:
    """The context of `insights/panel.html`."""
    insights = insights_of(player_id)
    if not insights.studied:
        return {"insights": insights}
    return {
        "insights": insights,
        "insight_headline": headline(insights),
        "insight_cards": cards(insights),
    }
