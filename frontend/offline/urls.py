from django.urls import path

from accounts.fair_use.costs import HEAVY, QUICK
from frontend.offline import views

urlpatterns = [
    # A service worker controls only the addresses below its own, so it is served from the root.
    path("service-worker.js", QUICK(views.service_worker)),
    path("offline/release", HEAVY(views.release)),
    path("offline/viewer", QUICK(views.viewer)),
]
