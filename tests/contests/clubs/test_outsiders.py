"""Walks every route and socket: those outside a club get nothing of it, and change nothing."""

import json
import re
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.urls import get_resolver

from contests.models import Entrant, Membership
from freecell_site.socket_routes import socket_routes
from tests.support.results import browser_of
from tests.support.routes import all_routes, routes_taking
from tests.test_access import ROUTES

GUARDED = "club_id", "tournament_id", "contest_id", "game_id"
NAME, TITLE = "Secret Society", "Secret Evening"
# The table of roles has a valid body for each request that needs one.
BODIES = {tuple(row[:2]): row[3] for row in (each.split(" ") for each in ROUTES) if row[3:]}


@pytest.fixture(params=["open", "closed"])
def secret(request, host, club, invite, new_account):
    """A club whose tournament was held and played by an organiser who has since been removed."""
    removed = invite()
    host.patch(club, name=NAME)
    host.patch(removed.member, is_organiser=True)
    held = removed.post("tournaments", deals=1, club=club[6:], title=TITLE).json()["id"]
    game, own_game = (each.post(f"tournaments/{held}/attempt").json() for each in (host, removed))
    for player, state in (host, game), (removed, own_game):
        player.command(state, "abandon")
    if request.param == "closed":
        host.post(f"tournaments/{held}/close")
    old_invitation = host.get(club).json()["invitation"]
    assert host.delete(removed.member).status_code == 204
    guest = browser_of()
    guest.post("/api/v1/session")
    return SimpleNamespace(
        member=browser_of(host.user),
        outsiders={"stranger": browser_of(), "guest": guest, "removed": browser_of(removed.user)},
        words=[NAME, TITLE, host.get(club).json()["invitation"]],
        own_game=own_game["id"],
        values={
            "club_id": club[6:],
            "tournament_id": held,
            "contest_id": f"{held}-1",
            "game_id": game["id"],
            "invitation": old_invitation,
            "member_id": Membership.objects.get().pk,
            "entrant_id": Entrant.objects.get(player=host.user).pk,
            "daily_id": "daily-2027-01-06-relaxed",
            "difficulty": "easy",
            "cells": 4,
            "name": host.user.username,
        },
    )


def url_of(route, values):
    return "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(values.get(found[1], 1)), route)


def stored_rows():
    models = apps.get_app_config("contests").get_models()
    return [list(model.objects.order_by("pk").values()) for model in models]


def leaks(response, secret):
    content = b"" if response.streaming else response.content
    text = content.decode(errors="replace") + str(response.headers)
    return [word for word in secret.words if word in text]


def test_no_request_gives_or_changes_anything_of_a_club(secret):
    before, wrong = stored_rows(), []
    invitation = {"invitation": secret.values["invitation"]}
    for route, methods in routes_taking(get_resolver().url_patterns, *GUARDED):
        url = url_of(route, secret.values)
        for method in methods:
            joins = route.endswith("/members")
            body = json.dumps(invitation) if joins else BODIES.get((method, route), "{}")
            content = () if method == "GET" else (body, "application/json")
            for who, client in secret.outsiders.items():
                response = client.generic(method, url, *content)
                # A 403 would admit that the club or the tournament exists.
                refusals = (401, 403, 404) if "game_id" in route else (401, 404)
                if response.status_code not in refusals or leaks(response, secret):
                    wrong.append(f"{method} {route}, {who}: {response.status_code}")
    assert not wrong, "\n".join(wrong)
    assert stored_rows() == before
    # A member can read the same addresses, so the refusals were not owed to mistakes in them.
    for route, methods in routes_taking(get_resolver().url_patterns, "club_id", "tournament_id"):
        if "GET" in methods:
            response = secret.member.get(url_of(route, secret.values), follow=True)
            assert response.status_code == 200, route


def test_no_other_page_names_a_club_to_a_removed_member(secret):
    values, wrong = secret.values | {"game_id": secret.own_game}, []
    for route, _ in all_routes(get_resolver().url_patterns):
        if not re.match(r"admin/|account/|\^|api/v1/schema|offline/|service-worker|deal/", route):
            response = secret.outsiders["removed"].get(url_of(route, values))
            if found := leaks(response, secret):
                wrong.append(f"{route}: {found}")
            response.close()
    assert not wrong, "\n".join(wrong)


def socket_to(url, client):
    cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    return WebsocketCommunicator(URLRouter(socket_routes), url, [(b"cookie", cookies.encode())])


def test_no_socket_gives_anything_of_a_club(secret):
    @async_to_sync
    async def first_frame(url, client):
        socket = socket_to(url, client)
        await socket.connect(timeout=20)
        frame = await socket.receive_json_from(timeout=20)
        await socket.disconnect()
        return frame["type"]

    for route, _ in routes_taking(socket_routes, *GUARDED):
        url = url_of(route, secret.values)
        for who, client in secret.outsiders.items():
            assert first_frame(url, client) == "refused", (route, who)
        if "tournament_id" in route:
            assert first_frame(url, secret.member) == "standings"
