"""Finds the routes that no timed request reached."""

import json
import subprocess
import sys

import django
from django.urls import get_resolver

from benchmarks.interfaces.timing import SOCKET, Visits
from tests.support.routes import all_routes
from tests.support.server import ROOT, Server

METHODS = "GET", "POST", "PUT", "PATCH", "DELETE"


def missed(server: Server, visits: Visits) -> list[str]:
    """Asks another process, since reading the routes takes the server's settings."""
    env = server.env | {"DJANGO_SETTINGS_MODULE": "freecell_site.settings"}
    command, timed = [sys.executable, "-m", __name__], json.dumps(list(visits.timed))
    return subprocess.check_output(command, input=timed, text=True, env=env, cwd=ROOT).splitlines()


def _missed(timed: list[tuple[str, str]]) -> list[str]:
    """Each method of a REST route has to be timed. For a page, any one will do."""
    from freecell_site.socket_routes import socket_routes

    resolver, wanted, reached = get_resolver(), [], set()
    for route, view in all_routes(resolver.url_patterns):
        methods = [each for each in METHODS if hasattr(view, each.lower())] or ["Page"]
        wanted += [f"{method} /{route.replace('^', '')}" for method in methods]
    wanted += [f"{SOCKET} /{each.pattern}" for each in socket_routes if str(each.pattern)]
    for method, path in timed:
        if method == SOCKET:
            route = next(str(each.pattern) for each in socket_routes if each.resolve(path[1:]))
        else:
            route = resolver.resolve(path).route.replace("^", "")
        reached |= {f"{method} /{route}", f"Page /{route}"}
    return sorted(set(wanted) - reached)


if __name__ == "__main__":
    django.setup()
    for each in _missed(json.load(sys.stdin)):
        print(each)
