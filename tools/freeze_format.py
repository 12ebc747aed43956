"""Writes `tests/formats/N/`: a small database of everything that is stored, and how it reads.

Run it, and then `tools.freeze_site`, once for each new stored format.
The folders of released formats never change.
"""

import gzip
import json
import sqlite3
import time
from contextlib import closing
from tempfile import TemporaryDirectory
from typing import Any

from tests.browser.positions import BLOCKING
from tests.support import fc_solve
from tests.support.client import Player, command
from tests.support.server import ROOT, Server

# Raise it with any migration of stored data, or any new payload version.
FORMAT = 1


def play(player: Player, state: Any, steps: list[str]) -> Any:
    for step in steps:
        if state["status"] != "won":
            kind, fields = (
                (step, {}) if step.isalpha() and len(step) > 3 else ("move", {"move": step})
            )
            sent = command(kind, state["head"], **fields)
            state = player.send(state["id"], sent).raise_for_status().json()
    return state


def post(player: Player, path: str, **body: object) -> Any:
    return player.http.post(path, json=body).raise_for_status().json()


def fill(member: Player, guest: Player) -> list[str]:
    """The paths that read it all back."""
    solution = fc_solve.solution(1)
    won = play(member, post(member, "games", deal=1), solution)
    wandering = play(member, post(member, "games", deal=2, difficulty="hard"), ["1a", "2b"])
    post(member, f"games/{wandering['id']}/hint")
    rated = post(member, "games", difficulty="relaxed")
    games = [
        won,
        play(member, wandering, ["undo", "redo", "pause", "resume", "undo", "pause"]),
        play(member, rated, ["1a", "abandon"]),
        play(member, post(member, "imports", deal=1, solution="6a 6b"), ["pause"]),
        play(member, post(member, f"games/{won['id']}/branch", moves=3), ["abandon"]),
        play(guest, post(guest, "games", deal=617, difficulty="challenge"), ["1a", "pause"]),
    ]
    member.http.post(f"games/{rated['id']}/feedback", json={"answer": "too_hard"})
    portal = post(member, "contests", deal=1, title="Ünïcode ♠")["id"]
    race = post(member, "contests", deal=1, kind="race")["id"]
    for racer in member, guest:
        post(racer, f"races/{race}/seat", ready=True)
    while member.http.get(f"races/{race}").json()["status"] != "open":
        time.sleep(0.2)
    for contest in portal, race:
        games.append(play(member, post(member, f"contests/{contest}/attempt"), solution))
        attempt = post(guest, f"contests/{contest}/attempt", name="Ada", reference="r1")
        games.append(play(guest, attempt, BLOCKING))
    return [
        *(f"games/{game['id']}{part}" for game in games for part in ("", "/events")),
        *("records", "history", "leaderboards/easy", "collections/relaxed"),
        *(f"contests/{contest}" for contest in (portal, race)),
    ]


def lasting(answer: dict[str, Any]) -> dict[str, Any]:
    """Without what depends on when, or where, a contest is read."""
    passing = ("now", "url", "status") if "closes_at" in answer else ()
    return {name: value for name, value in answer.items() if name not in passing}


def main() -> None:
    folder = ROOT / "tests" / "formats" / str(FORMAT)
    folder.mkdir(parents=True)
    with TemporaryDirectory() as data_dir, Server(data_dir) as server:
        member = Player(server, server.manage("token", "member", "--create").stdout.strip())
        paths = fill(member, Player(server))
        answers = {path: lasting(member.http.get(path).raise_for_status().json()) for path in paths}
        with closing(sqlite3.connect(server.data_dir / "freecell.db")) as database:
            dump = "\n".join(database.iterdump())
    (folder / "freecell.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
    expected = json.dumps({"token": member.token, "answers": answers})
    (folder / "answers.json.gz").write_bytes(gzip.compress(expected.encode(), mtime=0))


if __name__ == "__main__":
    main()
