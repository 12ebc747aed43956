"""The ladder and the puzzles."""

from collections.abc import Iterator
from typing import Any

from benchmarks.interfaces.timing import Feature, Site, get, post
from games.rules.moves import legal_steps
from tests.support.boards import board_of
from tests.support.client import command


def ladder(site: Site) -> Iterator[Feature]:
    climb = get(site.regular, "ladder/4/climbs")["results"][0]["id"]
    yield site.read("own ladders", "ladder")
    yield site.read("a ladder", "ladder/4")
    yield site.read("a ladder by best streak, 4,000 rows down", "ladder/4?by=best&start=4000")
    yield site.read("own climbs", "ladder/4/climbs")
    yield site.read("a climb", f"ladder/climbs/{climb}")
    yield site.page("the ladders", "/ladder")
    yield site.page("a ladder", "/ladder/4")
    yield site.page("a ladder's rows", "/ladder/4/rows")
    yield site.page("own climbs", "/ladder/4/streaks")
    yield site.page("a climb", f"/ladder/streaks/{climb}")
    yield site.socket("open a ladder", "ladder/4")
    for cells in 4, 0:
        yield Feature(
            f"REST: a ladder's next deal, {cells} cells",
            lambda guest, cells=cells: post(guest, f"ladder/{cells}/game"),
            site.player,
        )


def puzzles(site: Site) -> Iterator[Feature]:
    player = site.regular

    def end(state: dict[str, Any]) -> dict[str, Any]:
        if not state["puzzle"]["result"]:
            post(player, f"games/{state['id']}/commands", **command("abandon", state["head"]))
        return state

    def end_the_open_one() -> dict[str, Any]:
        return end(post(player, "puzzles/next"))

    def first_move() -> tuple[str, dict[str, Any]]:
        end_the_open_one()
        state = post(player, "puzzles/next")
        step = next(iter(legal_steps(board_of(state))))
        return f"games/{state['id']}/commands", command("move", move=step.text)

    yield Feature("REST: the next puzzle", lambda _: post(player, "puzzles/next"), end_the_open_one)
    yield Feature(
        "REST: a puzzle's move is judged", lambda move: post(player, move[0], **move[1]), first_move
    )
    game = end_the_open_one()["id"]
    retry = f"puzzles/{get(player, 'puzzles/history')['results'][0]['puzzle']}/retry"
    yield Feature(
        "REST: try a puzzle again", lambda _: post(player, retry), lambda: end(post(player, retry))
    )
    end(post(player, retry))
    yield site.read("why a puzzle was lost", f"games/{game}/debrief?answer=true")
    for part in "skill", "history", "themes", "leaderboard":
        yield site.read(f"puzzles, {part}", f"puzzles/{part}")
    yield site.page("puzzles", "/puzzles")
    yield site.page("puzzles, leaderboard", "/puzzles/leaderboard")
