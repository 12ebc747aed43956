"""The REST routes for guests, sessions and preferences."""

from django.urls import path

from accounts import api
from accounts.fair_use.costs import QUICK

urlpatterns = [
    path("guests", QUICK(api.Guests.as_view())),
    path("session", QUICK(api.Session.as_view())),
    path("preferences", QUICK(api.OwnPreferences.as_view())),
]
