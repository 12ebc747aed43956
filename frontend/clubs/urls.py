"""The routes of the clubs' pages. They only read: every change goes through the API."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend.clubs import home, invitation, members, overview, weekly

CLUB = "clubs/<slug:club_id>"

urlpatterns = [
    path("clubs", QUICK(overview.overview), name="clubs"),
    path(CLUB, HEAVY(home.home), name="club"),
    path(f"{CLUB}/join/<slug:invitation>", QUICK(invitation.invitation_page), name="club-join"),
    path(f"{CLUB}/members", HEAVY(members.members), name="club-members"),
    path(f"{CLUB}/weekly", QUICK(weekly.weekly), name="club-weekly"),
]
