"""Fills the configured database with made-up players and ten results each: `crowd PLAYERS`.

The games have no events. Their standings are worked out by the real projector. It prints a token
for the player who is last on the `easy` board.
"""

import os
import random
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
django.setup()

from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import User
from accounts.tokens import issue_token
from games.domain.difficulties import DIFFICULTIES
from games.domain.score import score
from games.models import Game, GameSummary
from games.store.projection import project_players
from leaderboard.models import Result, Standing

RESULTS_EACH = 10
PLAYERS_A_BATCH = 500
POPULAR_DEAL = 617

seeded = random.Random(1)
now = datetime.now(UTC)


def games_of(player: User) -> Iterator[tuple[Game, GameSummary, Result]]:
    """The first is a clean win of one popular deal, so that two boards hold every player."""
    for index in range(RESULTS_EACH):
        difficulty = DIFFICULTIES[seeded.choice(list(DIFFICULTIES)) if index else "easy"]
        numbers = 100 if difficulty.rated else 10**9
        deal = seeded.randint(1, numbers) if index else POPULAR_DEAL
        won = not index or seeded.random() < 0.7
        moves, elapsed_ms = seeded.randint(70, 160), seeded.randint(60_000, 900_000)
        finished = now - timedelta(days=365 * seeded.random() ** 3)
        game = Game(id=f"{seeded.getrandbits(48):012x}", owner=player)
        facts: dict[str, Any] = {"game": game, "deal": deal, "difficulty": difficulty.key}
        yield (
            game,
            GameSummary(
                **facts,
                owner=player,
                layout=deal,
                started_at=finished - timedelta(milliseconds=elapsed_ms),
                outcome="won" if won else "abandoned",
                counts=True,
            ),
            Result(
                **facts,
                won=won,
                moves=moves,
                elapsed_ms=elapsed_ms,
                score=score(moves, elapsed_ms) if won and difficulty.scored else None,
                undos=0,
                hints=int(index > 0 and seeded.random() < 0.25),
                finished_at=finished,
                too_fast=False,
            ),
        )


def main(player_count: int) -> None:
    call_command("setup")
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -2000000")
    for first in range(0, player_count, PLAYERS_A_BATCH):
        with transaction.atomic():
            names = (f"player{first + index}" for index in range(PLAYERS_A_BATCH))
            players = User.objects.bulk_create(User(username=name) for name in names)
            for rows in zip(
                *(each for player in players for each in games_of(player)), strict=True
            ):
                type(rows[0]).objects.bulk_create(rows)
            if connection.vendor == "postgresql" and first % 10_000 == 0:
                connection.cursor().execute("ANALYZE")  # as autovacuum would
            project_players([player.pk for player in players])
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    last = Standing.objects.filter(board="easy score", best_of_clean=True).latest("key")
    print(issue_token(last.player))


if __name__ == "__main__":
    main(int(sys.argv[1]))
