from django.urls import include, path

from frontend import views
from frontend.learning import views as learning
from frontend.manifest import manifest
from frontend.records import leaderboards, profile
from frontend.replay.views import replay

urlpatterns = [
    path("", views.table, name="table"),
    path("", include("frontend.contests.urls")),
    path("", include("frontend.sharing.urls")),
    path("account/", include("frontend.account.urls")),
    path("deal/<path:text>", views.deal, name="deal"),
    path("games/<slug:game_id>", views.game, name="game"),
    path("games/<slug:game_id>/replay", replay, name="replay"),
    path("help", learning.help_page, name="help"),
    path("lessons", learning.course, name="lessons"),
    path("lessons/<slug:slug>", learning.lesson, name="lesson"),
    path("leaderboards/", leaderboards.usual_board, name="leaderboards"),
    path("leaderboards/<str:difficulty>", leaderboards.board, name="leaderboard"),
    path("leaderboards/<str:difficulty>/rows", leaderboards.rows, name="leaderboard-rows"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("profile", profile.profile, name="profile"),
]
