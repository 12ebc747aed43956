from django.urls import path

from accounts import api

urlpatterns = [
    path("guests", api.Guests.as_view()),
    path("session", api.Session.as_view()),
    path("preferences", api.OwnPreferences.as_view()),
]
