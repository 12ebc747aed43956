"""Made-up rows on the ladder with four cells: `climbers PLAYERS`.

They have no games. It prints a token for the player who is last by current streak.
"""

import json
import random
import sys
from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.management import call_command

from accounts.tokens import issue_token
from benchmarks.filling import bulk
from contests.models import LadderStanding
from contests.models.ladder import ORDERS

seeded = random.Random(1)
now = datetime.now(UTC)


def standing_of(player_id: int) -> dict[str, Any]:
    """Most streaks are short, so that very many players are level."""
    best = int(seeded.paretovariate(1))
    return {
        "player_id": player_id,
        "cells": 4,
        "streak": seeded.choice([0, seeded.randint(0, best)]),
        "held": 0,
        "best": best,
        "best_at": now - timedelta(days=365 * seeded.random()),
    }


def main(player_count: int) -> None:
    call_command("setup")
    with bulk.loading(LadderStanding):
        bulk.insert(LadderStanding, map(standing_of, bulk.new_players("player", player_count)))
    last = LadderStanding.objects.order_by(*ORDERS["streak"]).reverse()[0]
    print(json.dumps({"token": issue_token(last.player)}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
