"""The REST routes of clubs."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from contests.clubs import api, playing_api

CLUB = "clubs/<slug:club_id>"

urlpatterns = [
    path("clubs", QUICK(api.Clubs.as_view())),
    path(CLUB, HEAVY(api.OneClub.as_view())),
    path(f"{CLUB}/invitation", QUICK(api.Invitation.as_view())),
    path(f"{CLUB}/members", QUICK(api.Members.as_view(), GET=HEAVY)),
    path(f"{CLUB}/members/<int:member_id>", QUICK(api.OneMember.as_view())),
    path(f"{CLUB}/membership", HEAVY(api.OwnMembership.as_view())),
    path(f"{CLUB}/tournaments", HEAVY(playing_api.ClubTournaments.as_view())),
    path(f"{CLUB}/weekly", HEAVY(playing_api.ClubWeekly.as_view())),
    path(f"{CLUB}/season", HEAVY(playing_api.ClubSeason.as_view())),
    path(f"{CLUB}/leaderboards/<str:difficulty>", HEAVY(playing_api.ClubLeaderboard.as_view())),
    path(f"{CLUB}/dailies/<slug:daily_id>", HEAVY(playing_api.ClubDaily.as_view())),
    path(f"{CLUB}/ladder/<int:cells>", HEAVY(playing_api.ClubLadder.as_view())),
]
