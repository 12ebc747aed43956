from django.urls import path

from leaderboard.contests import api, race_api

urlpatterns = [
    path("contests", api.Contests.as_view()),
    path("contests/<slug:contest_id>", api.OneContest.as_view()),
    path("contests/<slug:contest_id>/attempt", api.Attempt.as_view()),
    path("dailies", api.Dailies.as_view()),
    path("races/<slug:contest_id>", race_api.OneRace.as_view()),
    path("races/<slug:contest_id>/rematch", race_api.Rematch.as_view()),
    path("races/<slug:contest_id>/seat", race_api.Seat.as_view()),
    path("races/<slug:contest_id>/start", race_api.Start.as_view()),
]
