"""The routes of the puzzles' pages. A puzzle itself is at `/games/ID`, like any other game."""

from django.urls import path

from accounts.fair_use.costs import HEAVY
from frontend.puzzles import leaderboard, overview

urlpatterns = [
    path("puzzles", HEAVY(overview.overview), name="puzzles"),
    path("puzzles/leaderboard", HEAVY(leaderboard.leaderboard), name="puzzle-leaderboard"),
]
