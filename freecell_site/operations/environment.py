"""Reads the settings that can be mistyped.

A mistake stops the program with one sentence, which never quotes a value that may hold a password.
"""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env

ORIGIN = re.compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?")
STARTTLS_PORTS = 25, 587
TLS_PORT = 465


def text(name: str) -> str:
    """Returns the value as given. django-environ would treat a leading `$` as another variable."""
    return os.environ.get(name, "")


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def origin(name: str) -> SplitResult | None:
    if not (given := text(name).lower()):
        return None
    if not ORIGIN.fullmatch(given):
        raise SystemExit(f"{name} must look like https://cards.example, with no path or last `/`.")
    return urlsplit(re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", given))


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in words(name)]
    except ValueError as error:
        raise SystemExit(f"{name} must list addresses or networks: {error}.") from None


def choice(name: str, *choices: str) -> str:
    """Returns the chosen value. The first of `choices` is the default."""
    if (chosen := text(name).lower() or choices[0]) not in choices:
        raise SystemExit(f"{name} must be one of: {', '.join(choices)}.")
    return chosen


def service_url(name: str, example: str, schemes: list[str]) -> str:
    """Returns the checked URL of another server, or "" if the variable is not set."""
    if not (url := text(name).strip()):
        return ""
    if url.partition("://")[0] not in schemes:
        raise SystemExit(f"{name} must look like {example}.")
    if not _splits_cleanly(url):
        raise SystemExit(
            f"{name} must look like {example}, with a number for its port: "
            "in a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D."
        )
    return url


def _splits_cleanly(url: str) -> bool:
    try:
        parts = urlsplit(url)
        for host in parts.netloc.rpartition("@")[2].split(","):  # PostgreSQL takes several
            _ = urlsplit(f"//{host}").port
    except ValueError:
        return False
    # An unescaped mark in the password ends the host early, and leaves the `@` behind it.
    return "@" not in parts.path + parts.fragment + parts.query.partition("=")[0]


def database(name: str) -> dict[str, Any]:
    schemes = [
        key for key, engine in Env.DB_SCHEMES.items() if re.search("postgresql|sqlite", engine)
    ]
    url = service_url(name, "postgres://user:password@host:5432/name", schemes)
    return dict(Env.db_url_config(url)) if url else {}


def mail(name: str) -> dict[str, Any]:
    """Returns Django's mail settings. Port 465 always uses TLS, whatever the URL's scheme."""
    url = service_url(name, "smtp+tls://user:password@host:587", list(Env.EMAIL_SCHEMES))
    found: dict[str, Any] = Env.email_url_config(url or "consolemail://")
    port = found["EMAIL_PORT"]
    if port == TLS_PORT or (url.startswith(("smtps:", "smtp+ssl:")) and port not in STARTTLS_PORTS):
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False, "EMAIL_PORT": port or TLS_PORT}
    return found
