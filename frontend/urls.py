from django.urls import include, path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend import views
from frontend.account import views as account
from frontend.insights.panel import panel as insights_panel
from frontend.manifest import manifest
from frontend.players.page import public_profile
from frontend.records import deals, leaderboards, profile, summary
from frontend.replay.views import replay
from frontend.training import views as training

urlpatterns = [
    path("", QUICK(views.table), name="table"),
    path("", include("frontend.clubs.urls")),
    path("", include("frontend.contests.urls")),
    path("", include("frontend.ladder.urls")),
    path("", include("frontend.offline.urls")),
    path("", include("frontend.puzzles.urls")),
    path("", include("frontend.sharing.urls")),
    path("", include("frontend.tournaments.urls")),
    path("account/", include("frontend.account.urls")),
    path("deal/<path:text>", QUICK(views.deal), name="deal"),
    path("deals", HEAVY(deals.deals), name="deals"),
    path("games/<slug:game_id>", QUICK(views.game), name="game"),
    path("games/<slug:game_id>/replay", QUICK(replay), name="replay"),
    path("help", QUICK(training.help_page), name="help"),
    path("lessons", QUICK(training.course), name="lessons"),
    path("lessons/<slug:slug>", QUICK(training.lesson), name="lesson"),
    path("leaderboards/", QUICK(leaderboards.usual_leaderboard), name="leaderboards"),
    path("leaderboards/<str:difficulty>", QUICK(leaderboards.leaderboard), name="leaderboard"),
    path("leaderboards/<str:difficulty>/rows", QUICK(leaderboards.rows), name="leaderboard-rows"),
    path("manifest.webmanifest", QUICK(manifest), name="manifest"),
    path("players/<path:name>", HEAVY(public_profile), name="player"),
    path("profile", HEAVY(profile.profile), name="profile"),
    path("profile/insights", HEAVY(insights_panel), name="insights"),
    path("profile/records", HEAVY(summary.summary), name="records-summary"),
    path("settings", QUICK(account.settings_page), name="settings"),
]
