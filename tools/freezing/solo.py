"""Games outside contests: on the table, imported, and played offline."""

import time
from datetime import datetime
from typing import Any

from tools.freezing.visitor import Visitor, winning_moves

HOUR_MS = 3_600_000
# Each of these deals can be won with so few cells.
FEW_CELLS = {"two-cells": 5, "one-cell": 25904, "no-cells": 25904}


def play_alone(member: Visitor, guest: Visitor) -> None:
    member.ask("PATCH", "preferences", felt="wine", one_tap=True, add_lessons=["moving"])
    guest.ask("PATCH", "preferences", theme="dark", private_games=True)
    won = member.win(member.post("games", deal=1, difficulty="easy"))
    for difficulty, deal in FEW_CELLS.items():
        member.win(member.post("games", deal=deal, difficulty=difficulty))
        member.will_read(f"leaderboards/{difficulty}", f"maps/{difficulty}?deal={deal}")
    member.win(member.post("games", difficulty="standard"))
    rated = member.play(member.post("games", difficulty="relaxed"), "1a", "abandon")
    member.post(f"games/{rated['id']}/feedback", answer="too_hard")

    wandering = member.play(member.post("games", deal=2, difficulty="hard"), "1a", "2b")
    member.post(f"games/{wandering['id']}/hint")
    member.play(wandering, "undo", "redo", "pause", "resume", "undo", "pause")
    member.play(member.post(f"games/{won['id']}/branch", moves=3), "abandon")
    member.play(member.post("imports", deal=1, solution="6a 6b"), "pause")
    member.post("imports", board=member.text_of(f"games/{won['id']}/export.json"))
    member.wait_for(f"games/{won['id']}/review", "progress", None)
    _play_as_the_page_does(guest)
    guest.get(f"games/{won['id']}/replay")
    _upload(member, won)

    member.will_read(f"results/{won['id']}", f"games/{won['id']}/replay", "maps/easy?deal=1")
    member.will_read("leaderboards/easy", "leaderboards/standard", "collections/standard")
    for each in member, guest:
        each.will_read("preferences", "records", "history", "games", f"players/{member.name}")


def _play_as_the_page_does(player: Visitor) -> None:
    state = player.post("games", deal=617, difficulty="challenge")
    state = player.send(state, "move", move="1a", auto=True)
    state = player.send(state, "move", move="1b", instead=True)
    state = player.play(state, "pause")
    time.sleep(1)  # the server's clock stands still, and the device's goes on
    state = player.send(state, "resume", elapsed_ms=state["elapsed_ms"] + 900)
    player.send(state, "pause", lasting=True)


def _upload(player: Visitor, won: Any) -> None:
    """Sends a win of the same deal, as played offline an hour before it, with a hint."""
    dealt_at = player.get(f"games/{won['id']}/events")["results"][0]["at"]
    began = int(datetime.fromisoformat(dealt_at).timestamp()) * 1000 - HOUR_MS
    moves = winning_moves({"board": player.get(f"games/{won['id']}")["layout"]})
    commands: list[Any] = [{"type": "hint", "id": "hint", "at": began + 500}]
    for number, move in enumerate(moves, 1):
        after = str(number - 1) if number > 1 else None
        at = began + number * 2000
        commands.append({"type": "move", "id": str(number), "after": after, "move": move, "at": at})
    dealt = {"deal": won["deal"], "difficulty": "easy", "by_number": True, "at": began}
    state = player.post("games/BegunOffline/upload", account=None, dealt=dealt, commands=commands)
    assert state["status"] == "won", state
