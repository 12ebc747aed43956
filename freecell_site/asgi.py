"""The whole site as one ASGI application, for Daphne or any other server."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from accounts import lookalikes
from accounts.fair_use.shared_rates import start_sharing_rates
from freecell_site.databases.sqlite3.checkpoints import start_checkpoints
from freecell_site.http.admission import Admission
from freecell_site.http.proxies import BehindProxies
from freecell_site.http.request_threads import KeptThreadsHandler
from freecell_site.http.static_files import collect_if_changed
from freecell_site.operations.interpreter import tune_for_serving
from freecell_site.operations.request_timing import Observed
from freecell_site.socket_routes import socket_routes
from games.store import deadline

deadline.enforce()
collect_if_changed()
start_sharing_rates()
start_checkpoints()
lookalikes.prototypes()  # now, since reading that table at the first sign-in would hold up moves

site = ServeStaticASGI(KeptThreadsHandler(), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL)
protocols = {"http": Observed(Admission(site)), "websocket": URLRouter(socket_routes)}
application = BehindProxies(ProtocolTypeRouter(protocols), settings.TRUSTED_PROXIES)

tune_for_serving()
