from django.urls import path

from frontend.sharing import pages, previews

urlpatterns = [
    path("import", pages.import_page, name="import"),
    path("games/", pages.games, name="finished-games"),
    path("games/<slug:game_id>/picture.png", previews.game_picture, name="game-picture"),
    path("deal/<str:text>/picture.png", previews.deal_picture, name="deal-picture"),
]
