"""Generated requests and frames against a real server. FUZZ_SCALE and FUZZ_SEED give other runs."""

import json
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from datetime import UTC, datetime

import pytest

from games.domain.difficulties import DIFFICULTIES
from tests.support import fc_solve
from tests.support.client import Player, Socket, chain, command
from tests.support.data_dirs import new_data_dir
from tests.support.random_frames import random_frame, random_query
from tests.support.server import Server

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
# PostgreSQL refuses more of what a client can send, so the quick run is on it alone.
DATABASES = ["postgresql"] if SCALE == 1 else ["postgresql", "sqlite"]

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


@pytest.fixture(scope="module", params=DATABASES)
def target(request, server, tmp_path_factory):
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else ""
    with Server(new_data_dir(server, tmp_path_factory), DATABASE_URL=url) as running:
        yield running


@pytest.fixture
def player(target):
    yield Player(target)
    assert "Traceback" not in target.log()
    assert "ERROR" not in target.log()


def games_of_every_kind(player):
    [rated, *_] = player.http.get("collections/relaxed").json()["deals"]
    won, given_up = player.new_game(rated, "relaxed"), player.new_game(2)
    with player.socket(won) as socket:
        assert any(socket.ask(move)["status"] == "won" for move in chain(fc_solve.solution(rated)))
    player.send(given_up, command("abandon"))
    imported = player.http.post("imports", json={"deal": 1, "solution": "1a"}).json()["id"]
    others = Player(player.server).new_game()
    return [won, given_up, imported, others, player.new_game(1), player.new_game(617, "hard")]


def new_contest(player, **fields):
    return player.http.post("contests", json={"deal": 5, **fields}).json()["id"]


def started_race(player):
    race = new_contest(player, kind="race")
    for racer in player, Player(player.server):
        racer.http.post(f"races/{race}/seat", json={"ready": True}).raise_for_status()
    return race


def contests_of_every_kind(player):
    daily = f"daily-{datetime.now(UTC).date()}-relaxed"
    lobbies = [new_contest(host, kind="race") for host in (player, Player(player.server))]
    return [started_race(player), *lobbies, new_contest(player, kind="friend"), daily]


def new_club(organiser, member):
    club = organiser.http.post("clubs", json={"name": "Ours"}).json()
    member.http.post(f"clubs/{club['id']}/members", json={"invitation": club["invitation"]})
    return club


def own_objects(player, joinable, puzzle):
    """Path parameters for the operations that use up their object, or need one of a kind."""
    one, fixed = "/api/v1/clubs/{club_id}", {}
    for operation in f"DELETE {one}", f"DELETE {one}/membership":
        fixed[operation] = {"club_id": new_club(player, Player(player.server))["id"]}
    for method in "PATCH", "DELETE":
        club = new_club(player, Player(player.server))["id"]
        members = player.http.get(f"clubs/{club}/members").json()["results"]
        [other] = [each["id"] for each in members if not each["you"]]
        fixed[f"{method} {one}/members/{{member_id}}"] = {"club_id": club, "member_id": other}
    fixed[f"POST {one}/members"] = {"club_id": joinable["id"]}
    fixed["GET /api/v1/games/{game_id}/debrief"] = {"game_id": puzzle["id"]}
    return fixed


def configuration(known, fixed):
    """Has schemathesis draw the `known` parameters mostly from real values."""
    lines = []
    for number, values in enumerate(known.values()):
        lines += [f"[dictionaries.d{number}]", f"values = {json.dumps(values)}"]
    lines.append("[parameters]")
    for number, name in enumerate(known):
        lines.append(f'"{name}" = {{ dictionary = "d{number}", probability = 0.8 }}')
    for operation, values in fixed.items():
        pairs = ", ".join(f'"path.{name}" = {json.dumps(value)}' for name, value in values.items())
        lines += ["[[operations]]", f'include-name = "{operation}"', f"parameters = {{ {pairs} }}"]
    return "\n".join(lines)


def test_no_generated_request_breaks_the_server_or_the_schema(player, tmp_path):
    # An account, so that its win is on the boards.
    token = player.server.manage("token", "fuzzer", "--create").stdout.strip()
    player = Player(player.server, token)
    contests, games = contests_of_every_kind(player), games_of_every_kind(player)
    games.insert(1, player.http.post(f"contests/{new_contest(player)}/attempt").json()["id"])
    tournament = player.http.post("tournaments", json={"deals": 2}).json()["id"]
    entrant = Player(player.server).http.post(f"tournaments/{tournament}/entry").json()["you"]
    joinable = new_club(Player(player.server), Player(player.server))
    puzzle = player.http.post("puzzles/next").json()
    player.send(puzzle["id"], command("abandon"))
    player.server.manage("token", "bystander", "--create")  # the fuzzer may go private
    known = {
        "path.tournament_id": [tournament],
        "path.entrant_id": [entrant["entrant"]],
        "path.club_id": [new_club(player, Player(player.server))["id"]],
        "body.invitation": [joinable["invitation"]],
        "path.daily_id": contests[-1:],
        "path.cells": [4, 0],
        "path.climb_id": [player.http.post("ladder/4/game").json()["id"]],
        "path.puzzle_id": [puzzle["puzzle"]["id"]],
        "path.name": ["bystander"],
        "path.game_id": games,
        "path.contest_id": contests,
        "path.difficulty": list(DIFFICULTIES),
        "path.text": ["1", "617", "11982"],
        "body.difficulty": list(DIFFICULTIES),
        "body.move": ["1a", "3b", "ab", "12", "8h"],
        "body.replaces": games[-1:],
    }
    fixed = own_objects(player, joinable, puzzle)
    (tmp_path / "schemathesis.toml").write_text(configuration(known, fixed))
    run = subprocess.run(
        [
            *(
                sys.executable,
                "-m",
                "schemathesis.cli",
                "run",
                f"{player.server.url}/api/v1/schema",
            ),
            *("--header", f"Authorization: Bearer {player.token}", "--max-redirects=0"),
            *(f"--seed={SEED}", f"--max-examples={8 * SCALE}", "--generation-database=none"),
            *(
                f"--phases={'fuzzing' if SCALE == 1 else 'coverage,fuzzing,stateful'}",
                "--no-shrink",
            ),
            *(
                f"--checks={','.join(CHECKS)}",
                "--suppress-health-check=all",
                "--request-timeout=90",
            ),
            *("--report=har", "--report-har-path=requests.har", "--output-sanitize=false"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr

    entries = json.loads((tmp_path / "requests.har").read_text())["log"]["entries"]
    found = {
        (each["request"]["method"].lower(), each["request"]["url"].partition("?")[0])
        for each in entries
        if each["response"]["status"] not in (401, 404)
    }
    never_found = [
        (method, path)
        for path, operations in player.http.get("schema").json()["paths"].items()
        for method in operations
        if not any(
            method == tried
            and re.fullmatch(player.server.url + re.sub("{.*?}", "[^/]+", path), url)
            for tried, url in found
        )
    ]
    assert not never_found, f"These need real values in `known`: {never_found}"


def test_every_random_frame_on_a_game_gets_an_answer(player):
    seeded, answers = random.Random(SEED), Counter()
    for _ in range(10 * SCALE):
        with player.socket(player.new_game()) as socket:
            head = None
            for _ in range(100):
                socket.send(random_frame(seeded, head))
                while (answer := socket.receive())["type"] in ("hint", "hint_progress"):
                    pass
                head = answer.get("head", head)
                answers[answer.get("reason", answer["type"])] += 1
    assert {"state", "pong", "bad_json", "bad_request", "bad_notation", "stale"} <= set(answers)
    assert "unavailable" not in answers
    assert player.server.manage("verify").returncode == 0


def test_a_stranger_can_break_no_socket_with_frames(player):
    seeded, game = random.Random(SEED), player.new_game()
    for path in f"/ws/games/{game}", "/ws/leaderboards/easy", f"/ws/races/{started_race(player)}":
        with Socket(player.server, path) as socket:
            for _ in range(300 * SCALE):
                socket.send(random_frame(seeded, None))
                socket.until("pong", "refused", "state", "hint_cancelled")
    assert player.state(game)["version"] == 1


def test_every_random_address_is_served_or_refused_in_words(player):
    seeded, answers = random.Random(SEED), Counter()
    odd = ["%00", "%ff", "%ED%A0%80", "x" * 300, "", "a/b", "daily-9999-99-99-relaxed"]
    routes = {
        "games": [player.new_game()],
        "leaderboards": list(DIFFICULTIES),
        "races": contests_of_every_kind(player),
        "nowhere": odd,
    }
    for _ in range(150 * SCALE):
        route, real = seeded.choice(list(routes.items()))
        path = f"/ws/{route}/{seeded.choice(seeded.choice([real, odd]))}?{random_query(seeded)}"
        with Socket(player.server, path) as socket:
            answers[socket.first.get("reason", socket.first["type"])] += 1
    assert {"state", "leaderboard", "race", "not_found", "bad_request"} <= set(answers)


def test_nul_in_a_cookie_or_the_schemas_version_is_ignored(player):
    cookie = {"Cookie": r'sessionid="\000aaaaaaaaaaaaaaa"'}
    assert player.http.get(player.server.url, headers=cookie).status_code == 200
    assert player.http.get("schema?version=%00%0a").status_code == 200
    with Socket(player.server, "/ws/leaderboards/easy", additional_headers=cookie) as socket:
        assert socket.first["type"] == "leaderboard"


def test_closing_without_waiting_for_answers_is_no_error(player):
    game = player.new_game()
    for _ in range(20):
        with player.socket(game) as socket:
            for _ in range(20):
                socket.send({"type": "ping"})
    # Daphne looks for failed sockets once a second.
    time.sleep(1.5)
