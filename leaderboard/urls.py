from django.urls import include, path

from leaderboard import api, history_api

urlpatterns = [
    path("", include("leaderboard.contests.urls")),
    path("history", history_api.OwnHistory.as_view()),
    path("leaderboards/<str:difficulty>", api.Leaderboard.as_view()),
    path("records", api.OwnRecords.as_view()),
    path("results/<slug:game_id>", api.OwnResult.as_view()),
]
