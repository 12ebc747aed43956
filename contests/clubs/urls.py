"""The REST routes of clubs."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from contests.clubs import api

CLUB = "clubs/<slug:club_id>"

urlpatterns = [
    path("clubs", QUICK(api.Clubs.as_view())),
    path(CLUB, HEAVY(api.OneClub.as_view())),
    path(f"{CLUB}/invitation", QUICK(api.Invitation.as_view())),
    path(f"{CLUB}/members", QUICK(api.Members.as_view(), GET=HEAVY)),
    path(f"{CLUB}/members/<int:member_id>", QUICK(api.OneMember.as_view())),
    path(f"{CLUB}/membership", HEAVY(api.OwnMembership.as_view())),
]
