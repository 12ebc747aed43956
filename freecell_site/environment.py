"""Reads the settings that can be mistyped. A mistake stops the program with one line."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import SplitResult, urlsplit

ORIGIN = re.compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?")


def origin(name: str) -> SplitResult | None:
    if not (text := os.environ.get(name, "").lower()):
        return None
    if not ORIGIN.fullmatch(text):
        raise SystemExit(f"{name} must look like https://cards.example, with no path or last `/`.")
    return urlsplit(text)


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in os.environ.get(name, "").replace(",", " ").split()]
    except ValueError as error:
        raise SystemExit(f"{name} must list addresses or networks: {error}.") from None


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    if (chosen := os.environ.get(name, "").lower() or choices[0]) not in choices:
        raise SystemExit(f"{name} must be one of: {', '.join(choices)}.")
    return chosen
