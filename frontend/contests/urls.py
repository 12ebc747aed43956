from django.urls import path

from frontend.contests import daily, hub, pages

urlpatterns = [
    path("contests/", hub.hub, name="contests"),
    path("contests/<slug:contest_id>", pages.contest, name="contest"),
    path("daily", daily.daily, name="daily"),
]
