"""The REST routes of contests, dailies and races."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK, SEARCHES
from contests import api, live_list
from contests.races import api as races

urlpatterns = [
    path("contests", QUICK(api.Contests.as_view(), POST=SEARCHES)),
    path("contests/<slug:contest_id>", HEAVY(api.OneContest.as_view())),
    path("contests/<slug:contest_id>/attempt", SEARCHES(api.Attempt.as_view())),
    path("contests/<slug:contest_id>/close", HEAVY(api.Closing.as_view())),
    path("contests/<slug:contest_id>/verdict", SEARCHES(api.Verdict.as_view())),
    path("dailies", QUICK(api.Dailies.as_view())),
    path("live", QUICK(live_list.Live.as_view())),
    path("races/<slug:contest_id>", QUICK(races.OneRace.as_view())),
    path("races/<slug:contest_id>/rematch", SEARCHES(races.Rematch.as_view())),
    path("races/<slug:contest_id>/seat", QUICK(races.Seat.as_view())),
    path("races/<slug:contest_id>/start", QUICK(races.Start.as_view())),
]
