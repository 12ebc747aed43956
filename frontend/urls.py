from django.urls import path

from frontend import views

urlpatterns = [
    path("", views.table, name="table"),
    path("deal/<path:text>", views.deal, name="deal"),
    path("games/<slug:game_id>", views.game, name="game"),
]
