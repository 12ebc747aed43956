from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend.sharing import pages, previews

urlpatterns = [
    path("import", QUICK(pages.import_page), name="import"),
    path("games/", HEAVY(pages.games), name="finished-games"),
    path("games/<slug:game_id>/picture.png", HEAVY(previews.game_picture), name="game-picture"),
    path("deal/<str:text>/picture.png", HEAVY(previews.deal_picture), name="deal-picture"),
]
