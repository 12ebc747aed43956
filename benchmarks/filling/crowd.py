"""Made-up players with ten results each: `crowd PLAYERS`.

The games have no events. It prints a token for the player who is last on the `easy` board.
"""

import json
import random
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.management import call_command
from more_itertools import chunked

from accounts.tokens import issue_token
from benchmarks.filling import bulk
from games.domain.difficulties import DIFFICULTIES
from games.domain.score import score
from games.models import Game, GameSummary
from leaderboard.models import BestWin, Result

RESULTS_EACH = 10
POPULAR_DEAL = 617
PLAYED = "easy", "hard", "relaxed", "standard", "challenge"
TABLES = Game, GameSummary, Result

seeded = random.Random(1)
now = datetime.now(UTC)


def games_of(player_id: int) -> Iterator[dict[str, Any]]:
    """The first is a clean win of one popular deal, so that two boards hold every player."""
    for index in range(RESULTS_EACH):
        difficulty = DIFFICULTIES[seeded.choice(PLAYED) if index else "easy"]
        numbers = 100 if difficulty.rated else 10**9
        deal = seeded.randint(1, numbers) if index else POPULAR_DEAL
        won = not index or seeded.random() < 0.7
        moves, elapsed_ms = seeded.randint(70, 160), seeded.randint(60_000, 900_000)
        finished = now - timedelta(days=365 * seeded.random() ** 3)
        game_id = f"{seeded.getrandbits(48):012x}"
        yield {
            "id": game_id,
            "game_id": game_id,
            "owner_id": player_id,
            "deal": deal,
            "layout": deal,
            "difficulty": difficulty.key,
            "started_at": finished - timedelta(milliseconds=elapsed_ms),
            "finished_at": finished,
            "outcome": "won" if won else "abandoned",
            "counts": True,
            "won": won,
            "moves": moves,
            "elapsed_ms": elapsed_ms,
            "score": score(moves, elapsed_ms) if won and difficulty.scored else None,
            "undos": 0,
            "hints": int(index > 0 and seeded.random() < 0.25),
            "too_fast": False,
        }


def main(player_count: int) -> None:
    call_command("setup")
    with bulk.loading(*TABLES):
        players = bulk.new_players("player", player_count)
        for batch in chunked(players, bulk.PLAYERS_A_BATCH):
            games = [game for player in batch for game in games_of(player)]
            for table in TABLES:
                bulk.insert(table, games)
    bulk.rank(players)
    last = BestWin.objects.filter(board="easy score", best_of_clean=True).latest("key")
    print(json.dumps({"token": issue_token(last.player)}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
