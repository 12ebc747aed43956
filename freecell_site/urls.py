"""Every HTTP route. `socket_routes` has the sockets."""

from allauth.account.views import logout as sign_out
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from accounts.fair_use.costs import HEALTH, HEAVY, QUICK
from freecell_site.http import views
from freecell_site.http.api.errors import no_such_endpoint
from freecell_site.http.api.page import SchemaPage
from frontend.account.views import admin_sign_in
from frontend.players.api import PublicProfileView

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.urls")),
    path("", include("games.api.urls")),
    path("", include("curation.urls")),
    path("", include("leaderboard.urls")),
    path("", include("contests.urls")),
    path("", include("contests.tournaments.urls")),
    path("", include("training.urls")),
    path("players/<path:name>", HEAVY(PublicProfileView.as_view())),
    path("schema", HEAVY(SpectacularJSONAPIView.as_view()), name="schema"),
    path("docs", HEAVY(SchemaPage.as_view()), name="api-docs"),
    re_path("", QUICK(no_such_endpoint)),
]

urlpatterns = [
    path("healthz", HEALTH(views.health)),
    re_path("^ws/", QUICK(views.not_upgraded)),
    path("admin/login/", QUICK(admin_sign_in)),
    path("admin/logout/", QUICK(sign_out)),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api)),
    path("", include("frontend.urls")),
]

handler400 = views.bad_request
handler500 = views.server_error
