"""Made-up rows on the leaderboard of skills: `solvers PLAYERS`. It prints the last one's token."""

import json
import random
import sys

from django.core.management import call_command

from accounts.tokens import issue_token
from benchmarks.filling import bulk
from training.models import SettledSkill


def main(player_count: int) -> None:
    call_command("setup")
    seeded = random.Random(1)
    with bulk.loading(SettledSkill):
        rows = (
            {"player_id": each, "skill": seeded.gauss(1500, 300), "deviation": 65, "puzzles": 50}
            for each in bulk.new_players("player", player_count)
        )
        bulk.insert(SettledSkill, rows)
    print(json.dumps({"token": issue_token(SettledSkill.objects.earliest("skill").player)}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
