from django.urls import path

from games.api import collections, download, hints, importing, live, playing, replaying, starting

urlpatterns = [
    path("collections/<str:difficulty>", collections.PublishedCollection.as_view()),
    path("deals/<str:text>", starting.DealCheck.as_view()),
    path("download", download.Download.as_view()),
    path("imports", importing.Imports.as_view()),
    path("live", live.Live.as_view()),
    path("table", starting.Table.as_view()),
    path("games", starting.Games.as_view()),
    path("games/<slug:game_id>", playing.OneGame.as_view()),
    path("games/<slug:game_id>/commands", playing.Commands.as_view()),
    path("games/<slug:game_id>/events", playing.Events.as_view()),
    path("games/<slug:game_id>/feedback", collections.GameFeedback.as_view()),
    path("games/<slug:game_id>/hint", hints.Hints.as_view()),
    path("games/<slug:game_id>/branch", importing.Branches.as_view()),
    path("games/<slug:game_id>/export.json", replaying.JsonExport.as_view()),
    path("games/<slug:game_id>/export.txt", replaying.TextExport.as_view()),
    path("games/<slug:game_id>/replay", replaying.GameReplay.as_view()),
    path("games/<slug:game_id>/review", replaying.GameReview.as_view()),
    path("games/<slug:game_id>/restart", starting.Restart.as_view()),
]
