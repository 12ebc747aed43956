"""The routes of the ladder's pages. Its games are at `/games/ID`, like any others."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend.ladder import board, overview, streaks

urlpatterns = [
    path("ladder", HEAVY(overview.overview), name="ladder"),
    path("ladder/<int:cells>", HEAVY(overview.overview), name="ladder"),
    path("ladder/<int:cells>/rows", QUICK(board.rows), name="ladder-rows"),
    path("ladder/<int:cells>/streaks", HEAVY(streaks.own_streaks), name="ladder-streaks"),
    path("ladder/streaks/<slug:climb_id>", HEAVY(streaks.streak), name="ladder-streak"),
]
