"""Today's daily with many entrants: `entrants COUNT`. Some have tokens, to watch or to enter."""

import json
import sys

from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.filling import bulk
from benchmarks.filling.dailies import store_dailies
from benchmarks.filling.streams import Press
from contests.models import Contest
from curation.starter_collections import starter_deals
from games.domain.difficulties import RELAXED

VIEWERS, LATECOMERS = 500, 20


def main(count: int) -> None:
    call_command("setup")
    with transaction.atomic():
        first, *others = bulk.new_players("entrant", count)
        next(store_dailies(Press(), first, others))
        late = bulk.new_players("late", LATECOMERS)
        tokens = {
            name: " ".join(issue_token(User(pk=player)) for player in players)
            for name, players in (("viewers", others[:VIEWERS]), ("latecomers", late))
        }
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    line = starter_deals(RELAXED.key)[0].line
    print(json.dumps({**tokens, "line": line, "daily": Contest.objects.get().pk}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
