"""The whole site as one ASGI application, for Daphne or any other server."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
pages = get_asgi_application()

from freecell_site.sockets import socket_routes  # noqa: E402
from freecell_site.static_files import collect_if_changed  # noqa: E402 (these need the apps loaded)

collect_if_changed()

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(pages, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL),
        "websocket": URLRouter(socket_routes),
    }
)
