"""The REST routes of tournaments."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK, SEARCHES
from contests.tournaments import api

ONE = "tournaments/<slug:tournament_id>"

urlpatterns = [
    path("tournaments", QUICK(api.Tournaments.as_view())),
    path(ONE, HEAVY(api.OneTournament.as_view())),
    path(f"{ONE}/again", QUICK(api.Again.as_view())),
    path(f"{ONE}/attempt", SEARCHES(api.Attempt.as_view())),
    path(f"{ONE}/close", HEAVY(api.Closing.as_view())),
    path(f"{ONE}/entrants/<int:entrant_id>", QUICK(api.OneEntrant.as_view())),
    path(f"{ONE}/entry", HEAVY(api.OwnEntry.as_view())),
    path(f"{ONE}/results.csv", HEAVY(api.Spreadsheet.as_view())),
]
