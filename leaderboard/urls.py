"""The REST routes of the `leaderboard` app, each with its cost."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from leaderboard import api, deal_map_api, history_api

urlpatterns = [
    path("history", HEAVY(history_api.OwnHistory.as_view())),
    path("leaderboards/<str:difficulty>", QUICK(api.LeaderboardView.as_view())),
    path("maps/<str:difficulty>", HEAVY(deal_map_api.OwnDealMap.as_view())),
    path("records", HEAVY(api.OwnRecords.as_view())),
    path("results/<slug:game_id>", QUICK(api.OwnResult.as_view())),
]
