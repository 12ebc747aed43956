"""Turns an IP address into the address that limits count, which for IPv6 is a whole network."""

from ipaddress import IPv6Address, IPv6Network

from django.http import HttpRequest

# One subscriber gets at least this whole network, and may use any address in it.
IPV6_PREFIX = 64


def subscriber(address: str) -> str:
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), IPV6_PREFIX), strict=False))


def address_of(request: HttpRequest) -> str:
    return subscriber(request.META.get("REMOTE_ADDR", ""))
