"""The REST routes of contests, dailies, the ladder and races."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK, SEARCHES
from contests import api, live_list
from contests.clubs.urls import urlpatterns as of_clubs
from contests.ladder import api as ladder
from contests.races import api as races

urlpatterns = [
    *of_clubs,
    path("contests", QUICK(api.Contests.as_view(), POST=SEARCHES)),
    path("contests/<slug:contest_id>", HEAVY(api.OneContest.as_view())),
    path("contests/<slug:contest_id>/attempt", SEARCHES(api.Attempt.as_view())),
    path("contests/<slug:contest_id>/close", HEAVY(api.Closing.as_view())),
    path("contests/<slug:contest_id>/verdict", SEARCHES(api.Verdict.as_view())),
    path("dailies", QUICK(api.Dailies.as_view())),
    path("dailies/<slug:daily_id>/game", SEARCHES(api.PastDaily.as_view())),
    path("ladder", HEAVY(ladder.Ladders.as_view())),
    path("ladder/<int:cells>", HEAVY(ladder.LadderBoard.as_view())),
    path("ladder/<int:cells>/climbs", HEAVY(ladder.Climbs.as_view())),
    path("ladder/<int:cells>/game", SEARCHES(ladder.LadderGame.as_view())),
    path("ladder/climbs/<slug:climb_id>", QUICK(ladder.OneClimb.as_view())),
    path("live", QUICK(live_list.Live.as_view())),
    path("races/<slug:contest_id>", QUICK(races.OneRace.as_view())),
    path("races/<slug:contest_id>/rematch", SEARCHES(races.Rematch.as_view())),
    path("races/<slug:contest_id>/seat", QUICK(races.Seat.as_view())),
    path("races/<slug:contest_id>/start", QUICK(races.Start.as_view())),
]
