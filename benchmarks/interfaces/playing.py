"""Dealing, playing and looking back at games."""

import secrets
import time
from collections.abc import Iterator
from itertools import count
from typing import Any

from benchmarks.interfaces.timing import Feature, Site, post
from benchmarks.lines import moves_by_hand
from tests.support.client import Player, chain, command

LONG_GAME_MOVES = 10_000
LONG_REVIEW_MOVES = 1000
DEAL = 617


def played(player: Player, moves: list[str], number: int = DEAL) -> tuple[str, str | None]:
    """A new game after these moves, and its head."""
    game, commands = player.new_game(number), chain(moves)
    with player.socket(game) as socket:
        for each in commands:
            assert socket.ask(each)["type"] == "state"
    return game, commands[-1]["id"] if commands else None


def won_game(player: Player, number: int = DEAL) -> str:
    return played(player, moves_by_hand(number), number)[0]


def dealing(site: Site) -> Iterator[Feature]:
    player = site.regular
    yield site.write("new guest", "guests")
    yield site.read("is a deal winnable", f"deals/{DEAL}")
    yield site.write("a numbered deal", "games", difficulty="easy", deal=DEAL)
    yield site.write("New Deal, verified", "games", difficulty="hard")
    yield site.write("New Deal, rated", "games", difficulty="standard")
    yield site.write("the game on the table", "table")
    yield site.write("the table, for a shared deal", "table", difficulty="easy", deal=DEAL)
    yield site.read("open games", "games")
    yield site.read("a collection", "collections/standard")
    yield Feature(
        "REST: restart",
        lambda game: post(player, f"games/{game}/restart"),
        lambda: played(player, ["1a"])[0],
    )
    yield Feature(
        "REST: the winning move",
        lambda start: post(
            player,
            f"games/{start[0]}/commands",
            **command("move", start[1], move=moves_by_hand(DEAL)[-1]),
        ),
        lambda: played(player, moves_by_hand(DEAL)[:-1]),
    )


def _one_game(site: Site, size: str, length: int) -> Iterator[Feature]:
    player = site.regular
    game, head = played(player, ["1a", *["ab", "ba"] * (length // 2)])

    def shuttle(send: Any, *steps: dict[str, str]) -> None:
        nonlocal head
        for step in steps:
            head = send(command(after=head, **step))["head"]

    def move(send: Any) -> None:
        shuttle(send, {"kind": "move", "move": "ba" if next(moves) % 2 else "ab"})

    def hint() -> None:
        socket.send(command("hint"))
        while (kind := socket.receive()["type"]) != "hint":
            assert kind != "refused"

    moves = count()
    with player.socket(game) as socket:
        yield Feature(f"Socket: move, {size}", lambda: move(socket.ask))
        for pair in ("undo", "redo"), ("pause", "resume"):
            steps = [{"kind": kind} for kind in pair]
            yield Feature(
                f"Socket: {' and '.join(pair)}, {size}",
                lambda steps=steps: shuttle(socket.ask, *steps),
            )
        yield Feature(f"Socket: hint, {size}", hint)
    yield Feature(f"REST: move, {size}", lambda: move(lambda body: player.send(game, body).json()))
    yield site.socket(f"open, {size}", f"games/{game}")
    yield site.write(f"hint, {size}", f"games/{game}/hint")
    yield site.write(f"verdict alone, {size}", f"games/{game}/hint", verdict_only=True)
    yield site.read(f"progress of hints, {size}", f"games/{game}/hint")
    yield site.write(f"cancel hints, {size}", f"games/{game}/hint", "DELETE")
    yield site.read(f"state, {size}", f"games/{game}")
    for part in "events", "replay", "export.txt", "export.json":
        yield site.read(f"{part}, {size}", f"games/{game}/{part}")
    yield site.page(f"a game, {size}", f"/games/{game}")

    def restart_server() -> None:
        site.server.kill()
        site.server.start()
        player.http.get("deals/1")

    read = site.read(f"state after a restart, {size}", f"games/{game}")
    yield Feature(read.label, lambda _: read.call(), restart_server)
    shuttle(lambda body: player.send(game, body).json(), {"kind": "abandon"})


def moving(site: Site) -> Iterator[Feature]:
    yield from _one_game(site, "new game", 0)
    yield from _one_game(site, f"{LONG_GAME_MOVES:,} moves in", LONG_GAME_MOVES)


def looking_back(site: Site) -> Iterator[Feature]:
    player, game = site.regular, won_game(site.regular)

    def review(game: str) -> None:
        while player.http.get(f"games/{game}/review").raise_for_status().status_code == 202:
            time.sleep(0.02)

    def long_game() -> str:
        shuttle = " ".join(["1a", *["ab", "ba"] * (LONG_REVIEW_MOVES // 2)])
        return str(post(player, "imports", deal=DEAL, solution=shuttle)["id"])

    review(game)  # starts the worker's solver
    yield Feature("REST: a new review", review, lambda: won_game(player))
    yield Feature(f"REST: a new review of {LONG_REVIEW_MOVES:,} moves", review, long_game)
    yield site.write("a second try in a review", f"games/{game}/review/try", after=0, moves=["1a"])
    yield site.write("open the analysis board", f"games/{game}/analysis")
    yield site.read("par of a win", f"games/{game}/par")
    yield site.read("a finished review", f"games/{game}/review")
    yield site.read("the result of a win", f"results/{game}")
    yield site.write("play from here", f"games/{game}/branch", moves=20)
    solution = " ".join(moves_by_hand(DEAL))
    yield site.write("preview of an import", "imports/preview", deal=DEAL, solution=solution)
    yield site.write("import", "imports", deal=DEAL, solution=solution)
    dealt = {"deal": DEAL, "difficulty": "easy", "at": 0}
    offline = {"dealt": dealt, "commands": chain(moves_by_hand(DEAL))}
    yield Feature(
        "REST: upload of a game won offline",
        lambda: post(player, f"games/{secrets.token_hex(6)}/upload", **offline),
    )
    yield site.page("a replay", f"/games/{game}/replay")
    yield site.page("a game's picture", f"/games/{game}/picture.png")
    rated = post(player, "games", difficulty="relaxed")["id"]
    hinted = chain([post(player, f"games/{rated}/hint")["move"]])
    for each in *hinted, command("abandon", hinted[0]["id"]):
        post(player, f"games/{rated}/commands", **each)
    yield site.write("feedback", f"games/{rated}/feedback", answer="about_right")
