"""Who may read and do what, on every route and socket. A route without a row fails."""

import json
import re
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import Group
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from accounts.models import Token, User
from accounts.tokens import issue_token
from contests.attempts import attempt
from contests.dailies.past import earliest_day
from contests.hosting import plan_contest
from contests.ladder.climbing import ladder_game
from contests.models import Club, Entry, Membership
from contests.races import lobby
from contests.seals import store_contest
from contests.tournaments.hosting import hold
from curation.models import CandidateSearch, Collection
from curation.roles import create_groups
from freecell_site.socket_routes import socket_routes
from games.domain.difficulties import EASY, RELAXED
from games.models import StoredEvent
from leaderboard.models import Ban
from tests.support.games import StoredGame
from tests.support.puzzles import store_puzzles
from tests.support.routes import all_routes
from training.puzzles.playing import next_puzzle

ROLES = "anonymous", "guest", "other", "owner", "curator", "admin"

EVERYONE = "200 200 200 200 200 200"
PLAYERS = "401 200 200 200 200 200"
ACCOUNTS = "302 302 200 200 200 200"
STRANGERS = "200 200 302 302 302 302"
OWNER = "401 403 403 200 403 403"
OWNER_READS = "403 403 403 200 403 403"
OWNER_FINDS = "401 404 404 {} 404 404"
MEMBERS = OWNER_FINDS.format(200)
STAFF = "302 302 302 302 {} {}"

ADMIN_APPS = "games|training|leaderboard|accounts|curation|auth"
TRY = '{"after":0,"moves":["1a"]}'
GAME = "games/<slug:game_id>"
CONTEST = "contests/<slug:contest_id>"
RACE = "races/<slug:contest_id>"
CLUB = "clubs/<slug:club_id>"
TOURNAMENT = "tournaments/<slug:tournament_id>"
CLUB_READING = (
    *("", "/members", "/tournaments", "/season", "/ladder/<int:cells>"),
    "/leaderboards/<str:difficulty>",
)
WEEKLY = '{"weekday":1,"time":"19:00","zone":"UTC","difficulty":"easy","deals":1}'
READING = [
    *(f"api/v1/{GAME}{part}" for part in ("", "/events", "/replay", "/export.txt", "/export.json")),
    *(f"{GAME}{part}" for part in ("", "/replay")),
]

# Method, route, which of the owner's games it is asked about, body: the answer for each role.
ROUTES = {
    "GET healthz": EVERYONE,
    "GET ^ws/": "426 426 426 426 426 426",
    "GET manifest.webmanifest": EVERYONE,
    "GET service-worker.js": EVERYONE,
    "GET offline/release": EVERYONE,
    "GET offline/viewer": EVERYONE,
    "GET api/v1/schema": EVERYONE,
    "GET api/v1/docs": EVERYONE,
    "GET api/v1/": "404 404 404 404 404 404",
    "POST api/v1/guests": "201 201 201 201 201 201",
    "POST api/v1/session": EVERYONE,
    "GET api/v1/preferences": PLAYERS,
    "PATCH api/v1/preferences": PLAYERS,
    "GET api/v1/collections/<str:difficulty>": EVERYONE,
    "GET api/v1/leaderboards/<str:difficulty>": EVERYONE,
    "GET api/v1/deals/<str:text>": EVERYONE,
    **{f"GET api/v1/{own}": PLAYERS for own in ("download", "games", "history", "records")},
    "POST api/v1/games": "401 201 201 201 201 201",
    "POST api/v1/table": "401 201 201 200 201 201",
    'POST api/v1/imports/preview open {"deal":1}': EVERYONE,
    'POST api/v1/imports open {"deal":1}': "401 201 201 201 201 201",
    **{f"GET {route} {game}": EVERYONE for route in READING for game in ("open", "over")},
    **{f"GET {route} private": OWNER_READS for route in READING},
    **{f"GET {route} attempt": OWNER_READS for route in READING},
    f"GET {GAME}/picture.png attempt": "404 404 404 404 404 404",
    **{f"GET api/v1/{route}": EVERYONE for route in ("dailies", "live", CONTEST)},
    **{f"GET {page}": EVERYONE for page in ("contests/", "daily", CONTEST)},
    "GET daily/<slug:day>": EVERYONE,
    "POST api/v1/dailies/<slug:daily_id>/game": "401 201 201 201 201 201",
    f"GET api/v1/{CONTEST}/verdict": EVERYONE,
    "GET api/v1/contests": PLAYERS,
    "POST api/v1/contests": "401 201 201 201 201 201",
    f"POST api/v1/{CONTEST}/attempt attempt": "401 201 201 200 201 201",
    f"POST api/v1/{CONTEST}/close": OWNER,
    **{f"GET ladder{page}": EVERYONE for page in ("", "/<int:cells>")},
    **{f"GET ladder/<int:cells>/{page}": EVERYONE for page in ("rows", "streaks")},
    "GET ladder/streaks/<slug:climb_id> ladder": EVERYONE,
    "GET ladder/streaks/<slug:climb_id> private": OWNER_READS,
    "GET api/v1/ladder": PLAYERS,
    "GET api/v1/ladder/<int:cells>": EVERYONE,
    "GET api/v1/ladder/<int:cells>/climbs": PLAYERS,
    "POST api/v1/ladder/<int:cells>/game ladder": "401 201 201 200 201 201",
    "GET api/v1/ladder/climbs/<slug:climb_id> ladder": EVERYONE,
    "GET api/v1/ladder/climbs/<slug:climb_id> private": OWNER_READS,
    **{f"GET {route} ladder": OWNER_READS for route in READING},
    f"GET {GAME}/picture.png ladder": "404 404 404 404 404 404",
    **{f"GET api/v1/puzzles/{own}": PLAYERS for own in ("skill", "history")},
    **{f"GET api/v1/puzzles/{public}": EVERYONE for public in ("leaderboard", "themes")},
    "POST api/v1/puzzles/next puzzle": "401 201 201 200 201 201",
    "POST api/v1/puzzles/<slug:puzzle_id>/retry puzzle": "401 200 200 200 200 200",
    f"GET api/v1/{GAME}/debrief puzzle": OWNER_FINDS.format(403),
    **{f"GET {route} puzzle": OWNER_READS for route in READING},
    f"GET {GAME}/replay puzzle": "403 403 403 302 403 403",
    **{f"GET {page}": EVERYONE for page in ("puzzles", "puzzles/leaderboard")},
    f"GET {GAME}/picture.png puzzle": "404 404 404 404 404 404",
    "GET api/v1/clubs": PLAYERS,
    'POST api/v1/clubs open {"name":"Ours"}': "401 201 201 201 201 201",
    **{f"GET api/v1/{CLUB}{part}": MEMBERS for part in CLUB_READING},
    f'PATCH api/v1/{CLUB} open {{"name":"Ours"}}': MEMBERS,
    f"DELETE api/v1/{CLUB}": OWNER_FINDS.format(204),
    f"GET api/v1/{CLUB}/dailies/<slug:daily_id>": MEMBERS,
    f"PUT api/v1/{CLUB}/weekly open {WEEKLY}": MEMBERS,
    f"DELETE api/v1/{CLUB}/weekly": OWNER_FINDS.format(204),
    f"POST api/v1/{CLUB}/invitation": MEMBERS,
    f'POST api/v1/{CLUB}/members open {{"invitation":"wrong"}}': MEMBERS,
    f"PATCH api/v1/{CLUB}/members/<int:member_id>": MEMBERS,
    f"DELETE api/v1/{CLUB}/members/<int:member_id>": OWNER_FINDS.format(204),
    f"DELETE api/v1/{CLUB}/membership": OWNER_FINDS.format(204),
    **{f"GET {page}": EVERYONE for page in ("tournaments/new", TOURNAMENT)},
    "GET tournaments/": "302 302 302 302 302 302",
    "GET api/v1/tournaments": PLAYERS,
    'POST api/v1/tournaments open {"deals":1}': "401 201 201 201 201 201",
    f"GET api/v1/{TOURNAMENT}": EVERYONE,
    f"POST api/v1/{TOURNAMENT}/entry": PLAYERS,
    f"DELETE api/v1/{TOURNAMENT}/entry": "401 204 204 204 204 204",
    f"POST api/v1/{TOURNAMENT}/attempt": "401 201 201 201 201 201",
    f"POST api/v1/{TOURNAMENT}/close": OWNER,
    f"POST api/v1/{TOURNAMENT}/again": "401 403 403 201 403 403",
    f"GET api/v1/{TOURNAMENT}/results.csv": OWNER,
    **{
        f"{method} api/v1/{TOURNAMENT}/entrants/<int:entrant_id>": "401 403 403 404 403 403"
        for method in ("PUT", "DELETE")
    },
    f"GET api/v1/{RACE}": EVERYONE,
    f"POST api/v1/{RACE}/seat": PLAYERS,
    f"DELETE api/v1/{RACE}/seat": "401 204 204 204 204 204",
    f"POST api/v1/{RACE}/start": "401 409 409 409 409 409",
    f"POST api/v1/{RACE}/rematch": "401 403 403 409 403 403",
    f'POST api/v1/{GAME}/commands open {{"type":"pause","id":"p"}}': OWNER,
    f"POST api/v1/{GAME}/restart": "401 403 403 201 403 403",
    f"POST api/v1/{GAME}/upload": OWNER_FINDS.format(200),
    f"POST api/v1/{GAME}/hint": OWNER,
    f"GET api/v1/{GAME}/hint": OWNER,
    f"DELETE api/v1/{GAME}/hint": "401 403 403 204 403 403",
    f'POST api/v1/{GAME}/feedback over {{"answer":"too_easy"}}': OWNER_FINDS.format(204),
    "GET api/v1/results/<slug:game_id> over": OWNER_FINDS.format(200),
    f"GET api/v1/{GAME}/par": "401 403 403 404 403 403",
    f"GET api/v1/{GAME}/review": "403 403 403 202 403 403",
    f"GET api/v1/{GAME}/review over": "202 202 202 202 202 202",
    f"GET api/v1/{GAME}/review private": "403 403 403 202 403 403",
    f"POST api/v1/{GAME}/review/try open {TRY}": "403 403 403 200 403 403",
    f"POST api/v1/{GAME}/review/try over {TRY}": "200 200 200 200 200 200",
    f"POST api/v1/{GAME}/review/try private {TRY}": "403 403 403 200 403 403",
    f"POST api/v1/{GAME}/analysis": "403 403 403 204 403 403",
    f"POST api/v1/{GAME}/analysis over": "204 204 204 204 204 204",
    f"POST api/v1/{GAME}/analysis private": "403 403 403 204 403 403",
    f'POST api/v1/{GAME}/branch over {{"moves":1}}': "401 201 201 201 201 201",
    f'POST api/v1/{GAME}/branch private {{"moves":1}}': "401 403 403 201 403 403",
    "GET clubs": EVERYONE,
    **{f"GET {CLUB}{page}": "404 404 404 200 404 404" for page in ("", "/members", "/weekly")},
    f"GET {CLUB}/join/<slug:invitation>": "200 200 200 302 200 200",
    "GET settings": EVERYONE,
    **{f"GET {page}": EVERYONE for page in ("", "import", "games/", "profile", "deal/<path:text>")},
    "GET deal/<str:text>/picture.png": EVERYONE,
    f"GET {GAME}/picture.png": EVERYONE,
    f"GET {GAME}/picture.png private": "404 404 404 404 404 404",
    **{f"GET {page}": EVERYONE for page in ("help", "lessons", "lessons/<slug:slug>")},
    "GET deals": EVERYONE,
    "GET api/v1/players/<path:name>": EVERYONE,
    "GET api/v1/players/<path:name> private": "404 404 404 404 404 404",
    "GET players/<path:name>": EVERYONE,
    "GET players/<path:name> private": "404 404 404 404 404 404",
    "GET profile/records": EVERYONE,
    "GET profile/insights": EVERYONE,
    "GET api/v1/insights": PLAYERS,
    "GET api/v1/maps/<str:difficulty>": "401 400 400 400 400 400",  # asked of a rated difficulty
    "GET leaderboards/": "302 302 302 302 302 302",
    "GET leaderboards/<str:difficulty>": EVERYONE,
    "GET leaderboards/<str:difficulty>/rows": EVERYONE,
    **{f"GET account/{page}": ACCOUNTS for page in ("", "sign-out", "email", "password", "delete")},
    **{f"GET account/{page}": STRANGERS for page in ("sign-up", "sign-in")},
    **{
        f"GET account/{page}": EVERYONE
        for page in ("inactive", "reset", "reset/sent", "reset/done")
    },
    "GET account/^reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)$": EVERYONE,
    "POST account/name-seen": "302 302 302 302 302 302",
    "POST account/email/again": "302 302 302 302 302 302",
    "GET account/email/confirm/<slug:key>": ACCOUNTS,
    "POST account/tokens/<int:token_id>/revoke": "302 302 302 302 302 302",
    "GET admin/login/": "302 302 403 403 302 302",
    "GET admin/logout/": ACCOUNTS,
    **{
        f"GET admin/{page}": STAFF.format(200, 200)
        for page in ("", "password_change/", "password_change/done/", "jsi18n/")
    },
    "GET admin/autocomplete/": STAFF.format(403, 403),
    "GET admin/r/<path:content_type_id>/<path:object_id>/": STAFF.format(404, 404),
    f"GET admin/^(?P<app_label>{ADMIN_APPS})/$": STAFF.format(404, 200),
    "GET admin/(?P<url>.*)$": STAFF.format(404, 404),
    **{
        f"GET admin/accounts/namechange/{page}": STAFF.format(403, 200)
        for page in ("", "log/", "<slug:kind>/<slug:row>/")
    },
    "GET admin/accounts/user/<id>/password/": STAFF.format(403, 200),
    "GET admin/curation/rateddeal/misrated/": STAFF.format(200, 200),
    "POST admin/curation/candidatesearch/<int:pk>/stop/": STAFF.format(302, 302),
    **{
        f"{method} admin/curation/collection/<int:pk>/{page}/": STAFF.format(status, status)
        for method, status, pages in [
            ("GET", 200, ["import", "export", "misrated", "publish"]),
            ("POST", 302, ["edit", "copy", "retire"]),
        ]
        for page in pages
    },
}

# For each model in the admin, what a curator and an admin get for: list, add, change, delete.
MODELS = {
    "curation/collection": ("200 200 200 200", "200 200 200 200"),
    "curation/candidatesearch": ("200 200 200 403", "200 200 200 200"),
    "curation/rateddeal": ("200 403 200 403", "200 403 200 403"),
    "training/storedpuzzle": ("200 403 200 403", "200 403 200 403"),
    "games/game": ("200 403 200 403", "200 403 200 403"),
    "games/storedevent": ("200 403 200 403", "200 403 200 403"),
    "leaderboard/result": ("403 403 403 403", "200 403 200 403"),
    "leaderboard/ban": ("403 403 403 403", "200 200 200 200"),
    "auth/group": ("403 403 403 403", "200 200 200 200"),
    "accounts/user": ("403 403 403 403", "200 200 200 200"),
}
for model, statuses in MODELS.items():
    listing, add, change, delete = zip(*map(str.split, statuses), strict=True)
    one = "<path:object_id>/"
    pages = {"": listing, "add/": add, one: (302, 302), f"{one}delete/": delete}
    pages |= {f"{one}change/": change, f"{one}history/": change}
    ROUTES |= {f"GET admin/{model}/{page}": STAFF.format(*got) for page, got in pages.items()}
for model in "game", "storedevent":
    for kind in "private", "attempt", "ladder":
        ROUTES[f"GET admin/games/{model}/<path:object_id>/change/ {kind}"] = STAFF.format(302, 200)

# The first frame's type or reason, then the same for the answer to a pause.
SOCKETS = {
    f"ws/{CONTEST} open": {"": "standings pong"},
    "ws/games/<slug:game_id> open": {"owner": "state state", "": "state not_your_game"},
    "ws/games/<slug:game_id> private": {"owner": "state state", "": "private_game"},
    "ws/games/<slug:game_id> attempt": {"owner": "state no_assistance", "": "contest_not_over"},
    "ws/games/<slug:game_id> ladder": {"owner": "state no_assistance", "": "game_not_over"},
    "ws/games/<slug:game_id> puzzle": {"owner": "state no_assistance", "": "private_game"},
    f"ws/{TOURNAMENT} open": {"": "standings bad_request"},
    "ws/ladder/<int:cells> open": {"": "ladder pong"},
    f"ws/{RACE} open": {"": "race pong"},
    "ws/leaderboards/<str:difficulty> open": {"": "leaderboard pong"},
    " open": {"": "not_found"},
}


def test_every_route_method_and_socket_has_a_row():
    rows = {tuple(row.split(" ")[:2]) for row in ROUTES}
    found = list(all_routes(get_resolver().url_patterns))
    assert {route for route, _ in found} == {route for _, route in rows}
    for route, api_view in found:
        for method in "GET", "POST", "PUT", "PATCH", "DELETE":
            assert (method, route) in rows or not hasattr(api_view, method.lower())
    assert {route for route, _ in all_routes(socket_routes)} == {r.split(" ")[0] for r in SOCKETS}


@pytest.fixture
def site(collections):
    create_groups()
    store_puzzles(1)
    users = {
        role: User.objects.create(username=f"the_{role}", password="x", is_staff=role in ROLES[4:])
        for role in ROLES[2:]
    }
    users["curator"].groups.add(Group.objects.get())
    User.objects.filter(pk=users["admin"].pk).update(is_superuser=True)
    clients = {role: Client(headers={"Host": "localhost"}) for role in ROLES}
    clients["guest"].post("/api/v1/session")
    for role, user in users.items():
        clients[role].force_login(user)
    issue_token(users["owner"])
    return SimpleNamespace(owner=users["owner"], clients=clients)


def owners_game(site, kind):
    User.objects.filter(pk=site.owner.pk).update(private_games=kind == "private")
    game = StoredGame(None, RELAXED, site.owner).play("1a")
    if kind == "attempt":
        game.id = attempt(new_contest(site.owner, "friend"), site.owner.pk).game_id
    if kind == "ladder":
        game.id = ladder_game(site.owner.pk, 4).game_id
    if kind == "puzzle":
        game.id = next_puzzle(site.owner.pk).game_id
    return game.abandon() if kind == "over" else game


def new_contest(host, kind):
    contest = plan_contest(host.pk, kind, RELAXED, 617)
    store_contest(contest)
    if contest.traits.has_lobby:
        lobby.join(contest.pk, host.pk, ready=False)
    return contest.pk


def new_club(founder):
    club = Club.objects.create(name="Ours")
    return Membership.objects.create(club=club, player=founder, is_organiser=True)


def contest_for(route, game):
    if entry := Entry.objects.filter(game=game.id).first():
        return entry.contest_id
    return new_contest(game.player, "race" if "races/" in route else "friend")


def url_of(route, game):
    objects = {
        "collection": lambda: Collection.objects.create(difficulty="relaxed").pk,
        "candidatesearch": lambda: (
            CandidateSearch.objects.create(lowest_rating=0, highest_rating=1).pk
        ),
        "rateddeal": lambda: game.state.dealt.deal,
        "storedevent": lambda: StoredEvent.objects.filter(game=game.id).first().pk,
        "storedpuzzle": lambda: "p0",
        "result": lambda: StoredGame().win().id,
        "ban": lambda: Ban.objects.get_or_create(player=game.player)[0].pk,
        "group": lambda: Group.objects.get().pk,
        "user": lambda: game.player.pk,
    }
    model = next((name for name in objects if f"/{name}/<" in route), None)
    founder = "<slug:club_id>" in route and new_club(game.player)
    for pattern, value in {
        "<slug:club_id>": founder and founder.club_id,
        "<int:member_id>": founder and founder.pk,
        "<slug:game_id>": game.id,
        "<slug:contest_id>": "contest_id" in route and contest_for(route, game),
        "<slug:climb_id>": "climb_id" in route and ladder_game(game.player.pk, 4).game_id,
        "<int:cells>": 4,
        "<slug:tournament_id>": "tournament_id" in route and hold(game.player.pk, EASY, 1).pk,
        "<int:entrant_id>": 0,
        "<slug:puzzle_id>": "p0",
        "<slug:slug>": "moving",
        "<slug:invitation>": founder and founder.club.invitation,
        "<slug:day>": str(earliest_day()),
        "<slug:daily_id>$": f"daily-{timezone.now().date()}-relaxed",
        "<slug:daily_id>": f"daily-{earliest_day()}-relaxed",
        "<slug:key>": "key",
        "<slug:kind>/<slug:row>": f"account/{game.player.pk}",
        "<path:name>": game.player.username,
        "<str:difficulty>": "relaxed",
        r"<\w+:text>": 1,
        "<int:token_id>": "<int:token_id>" in route and Token.objects.get(user=game.player).pk,
        "<path:content_type_id>": 0,
        "<path:object_id>|<int:pk>|<id>": objects[model]() if model else game.id,
        r"\^ws/": "ws/games/1",
        r"\^reset/.*": "reset/1-key",
        r"\^\(\?P<app_label>.*": "auth/",
        r"\(\?P<url>.*": "nothing/",
    }.items():
        route = re.sub(pattern, str(value), route)
    return f"/{route}"


def test_each_role_gets_what_its_row_says(site):
    answers = {}
    for row in sorted(ROUTES, key=lambda row: "api/v1/table" not in row):
        method, route, kind, body = [*row.split(" "), None, None][:4]
        url = url_of(route, owners_game(site, kind))
        site.clients["anonymous"].cookies.clear()
        content = () if method == "GET" else (body or "{}", "application/json")
        answers[row] = " ".join(
            str(client.generic(method, url, *content).status_code)
            for client in site.clients.values()
        )
    wrong = [f"{row}: {got}" for row, got in answers.items() if got != ROUTES[row]]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("row", SOCKETS)
def test_each_role_gets_what_its_socket_row_says(site, row):
    route, kind = row.split(" ")
    url = url_of(route, owners_game(site, kind))

    @async_to_sync
    async def converse(client):
        cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
        socket = WebsocketCommunicator(
            URLRouter(socket_routes), url, [(b"cookie", cookies.encode())]
        )
        await socket.connect(timeout=20)
        frames = [await socket.receive_json_from(timeout=20)]
        if frames[0]["type"] != "refused":
            await socket.send_to(json.dumps({"type": "pause", "id": "p"}))
            frames.append(await socket.receive_json_from(timeout=20))
        await socket.disconnect()
        return " ".join(frame.get("reason", frame["type"]) for frame in frames)

    for role, client in site.clients.items():
        assert converse(client) == SOCKETS[row].get(role, SOCKETS[row][""]), role
