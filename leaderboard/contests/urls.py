from django.urls import path

from accounts.costs import HEAVY, QUICK, SEARCHES
from leaderboard.contests import api, race_api

urlpatterns = [
    path("contests", QUICK(api.Contests.as_view(), POST=SEARCHES)),
    path("contests/<slug:contest_id>", HEAVY(api.OneContest.as_view())),
    path("contests/<slug:contest_id>/attempt", SEARCHES(api.Attempt.as_view())),
    path("contests/<slug:contest_id>/close", HEAVY(api.Closing.as_view())),
    path("contests/<slug:contest_id>/verdict", SEARCHES(api.Verdict.as_view())),
    path("dailies", QUICK(api.Dailies.as_view())),
    path("races/<slug:contest_id>", QUICK(race_api.OneRace.as_view())),
    path("races/<slug:contest_id>/rematch", SEARCHES(race_api.Rematch.as_view())),
    path("races/<slug:contest_id>/seat", QUICK(race_api.Seat.as_view())),
    path("races/<slug:contest_id>/start", QUICK(race_api.Start.as_view())),
]
