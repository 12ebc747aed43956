"""Plays ladder games, knowing only what their states show."""

from functools import cache

from games.solver.search import Solver
from tests.support.boards import board_of
from tests.support.games import play_at_once

_solver = cache(Solver)


def winning_moves(state):
    """Empty if the position is lost."""
    return _solver().solve(board_of(state)).moves


def climb(player, wins, cells=4, clock=None):
    """Wins that many ladder games in a row, in ten minutes each if given a clock."""
    games = []
    for _ in range(wins):
        state = player.post(f"ladder/{cells}/game").json()
        if clock:
            clock.shift(600)
        assert play_at_once(state["id"], winning_moves(state)).outcome == "won"
        games.append(state["id"])
    return games


def give_up(player, cells=4):
    return player.command(player.post(f"ladder/{cells}/game").json(), "abandon").json()


def own(player, cells=4, **query):
    return player.get(f"ladder/{cells}", **query).json()["you"]


def figures(player, cells=4):
    standing = own(player, cells)
    return standing["streak"], standing["best"]


def board(reader, cells=4, **query):
    rows = reader.get(f"ladder/{cells}", **query).json()["results"]
    assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    return [(row["player"], row["streak"], row["best"]) for row in rows]
