"""The REST routes of training."""

from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK, SEARCHES
from training.insights.api import OwnInsights
from training.puzzles import api as puzzles

urlpatterns = [
    path("games/<slug:game_id>/debrief", SEARCHES(puzzles.GameDebrief.as_view())),
    path("insights", HEAVY(OwnInsights.as_view())),
    path("puzzles/history", HEAVY(puzzles.History.as_view())),
    path("puzzles/leaderboard", HEAVY(puzzles.Skills.as_view())),
    path("puzzles/next", QUICK(puzzles.NextPuzzle.as_view())),
    path("puzzles/skill", HEAVY(puzzles.OwnSkill.as_view())),
    path("puzzles/themes", HEAVY(puzzles.Themes.as_view())),
    path("puzzles/<slug:puzzle_id>/retry", QUICK(puzzles.Retry.as_view())),
]
