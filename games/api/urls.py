from django.urls import path

from accounts.costs import DOWNLOADS, HEAVY, QUICK, SEARCHES
from games.api import collections, download, hints, importing, live, playing, replaying, starting

urlpatterns = [
    path("collections/<str:difficulty>", QUICK(collections.PublishedCollection.as_view())),
    path("deals/<str:text>", SEARCHES(starting.DealCheck.as_view())),
    path("download", DOWNLOADS(download.Download.as_view())),
    path("imports", HEAVY(importing.Imports.as_view())),
    path("imports/preview", HEAVY(importing.ImportPreviews.as_view())),
    path("live", QUICK(live.Live.as_view())),
    path("table", QUICK(starting.Table.as_view())),
    path("games", QUICK(starting.Games.as_view())),
    path("games/<slug:game_id>", QUICK(playing.OneGame.as_view())),
    path("games/<slug:game_id>/commands", QUICK(playing.Commands.as_view())),
    path("games/<slug:game_id>/events", HEAVY(playing.Events.as_view())),
    path("games/<slug:game_id>/feedback", QUICK(collections.GameFeedback.as_view())),
    path("games/<slug:game_id>/hint", QUICK(hints.Hints.as_view(), POST=SEARCHES)),
    path("games/<slug:game_id>/branch", HEAVY(importing.Branches.as_view())),
    path("games/<slug:game_id>/export.json", HEAVY(replaying.JsonExport.as_view())),
    path("games/<slug:game_id>/export.txt", HEAVY(replaying.TextExport.as_view())),
    path("games/<slug:game_id>/replay", HEAVY(replaying.GameReplay.as_view())),
    path("games/<slug:game_id>/review", HEAVY(replaying.GameReview.as_view())),
    path("games/<slug:game_id>/restart", QUICK(starting.Restart.as_view())),
]
