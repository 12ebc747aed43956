from django.urls import path

from accounts.fair_use.costs import QUICK
from curation import api

urlpatterns = [
    path("collections/<str:difficulty>", QUICK(api.PublishedCollection.as_view())),
    path("games/<slug:game_id>/feedback", QUICK(api.GameFeedback.as_view())),
]
