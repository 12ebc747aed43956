from django.urls import path

from accounts.fair_use.costs import DOWNLOADS, HEAVY, QUICK, SEARCHES
from games.api import download, hints, importing, new_games, playing, replaying, uploading

urlpatterns = [
    path("deals/<str:text>", SEARCHES(new_games.DealCheck.as_view())),
    path("download", DOWNLOADS(download.Download.as_view())),
    path("imports", HEAVY(importing.Imports.as_view())),
    path("imports/preview", HEAVY(importing.ImportPreviews.as_view())),
    path("table", QUICK(new_games.Table.as_view())),
    path("games", QUICK(new_games.Games.as_view())),
    path("games/<slug:game_id>", QUICK(playing.OneGame.as_view())),
    path("games/<slug:game_id>/commands", QUICK(playing.Commands.as_view())),
    path("games/<slug:game_id>/events", HEAVY(playing.Events.as_view())),
    path("games/<slug:game_id>/hint", QUICK(hints.Hints.as_view(), POST=SEARCHES)),
    path("games/<slug:game_id>/analysis", QUICK(replaying.GameAnalysis.as_view())),
    path("games/<slug:game_id>/branch", HEAVY(importing.Branches.as_view())),
    path("games/<slug:game_id>/export.json", HEAVY(replaying.JsonExport.as_view())),
    path("games/<slug:game_id>/export.txt", HEAVY(replaying.TextExport.as_view())),
    path("games/<slug:game_id>/par", SEARCHES(replaying.GamePar.as_view())),
    path("games/<slug:game_id>/replay", HEAVY(replaying.GameReplay.as_view())),
    path("games/<slug:game_id>/review", HEAVY(replaying.GameReview.as_view())),
    path("games/<slug:game_id>/review/try", SEARCHES(replaying.GameTry.as_view())),
    path("games/<slug:game_id>/restart", QUICK(new_games.Restart.as_view())),
    path("games/<slug:game_id>/upload", HEAVY(uploading.Uploads.as_view())),
]
