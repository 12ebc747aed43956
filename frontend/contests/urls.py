"""The routes of the contests' pages."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend.contests import daily, overview, pages

urlpatterns = [
    path("contests/", QUICK(overview.overview), name="contests"),
    path("contests/<slug:contest_id>", HEAVY(pages.contest), name="contest"),
    path("daily", QUICK(daily.daily), name="daily"),
    path("daily/<slug:day>", QUICK(daily.past_day), name="past_day"),
]
