"""Accounts with tokens: `seated COUNT [MOVES]`. With MOVES, each has an open game that far in."""

import json
import sys

from django.core.management import call_command
from django.db import transaction

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.filling import bulk
from benchmarks.filling.streams import Copy, Press, moves
from benchmarks.lines import moves_by_hand
from games.domain.decide import opening
from games.domain.difficulties import EASY
from games.store.times import now_ms

DEALS = 100


def open_games(players: list[int], moves_in: int) -> list[str]:
    press = Press()
    patterns = [
        press.pattern(opening(number, EASY), moves(moves_by_hand(number)[:-1][:moves_in]))
        for number in range(1, DEALS + 1)
    ]
    started_at = now_ms() - moves_in * 1000
    return press.store(
        Copy(patterns[player % DEALS], player, started_at, tick_ms=1000) for player in players
    )


def main(count: int, moves_in: int | None = None) -> None:
    call_command("setup")
    with transaction.atomic():
        players = bulk.new_players("seated", count)
        tokens = [issue_token(User(pk=player)) for player in players]
        games = [] if moves_in is None else open_games(players, moves_in)
    print(json.dumps({"tokens": tokens, "games": games}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
