"""The routes of the tournaments' pages."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend.tournaments import views

urlpatterns = [
    path("tournaments/", QUICK(views.listed)),
    path("tournaments/new", QUICK(views.new), name="new-tournament"),
    path("tournaments/<slug:tournament_id>", HEAVY(views.tournament), name="tournament"),
]
