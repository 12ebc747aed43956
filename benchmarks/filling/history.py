"""A year of play, in streams that `verify` accepts: `history EVENTS`.

For each 1,000 events there is an account, and for each 2,000 a guest. The regular, who plays one
game in twenty, is an admin too. It prints their credentials, and the id of the largest daily.
With 0 events they are alone in a new database.
"""

import json
import random
import secrets
import sys
from collections.abc import Iterator

from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.filling import bulk
from benchmarks.filling.dailies import store_dailies
from benchmarks.filling.streams import Copy, Pattern, Press, moves
from contests.dailies.days import daily_id
from contests.seals import audit_marks
from curation.starter_collections import starter_deals
from games.domain.commands import Abandon, Pause, Redo, Undo
from games.domain.decide import opening
from games.domain.difficulties import EASY, HARD, RATED, RELAXED, Difficulty
from games.models import Game, GameSummary, StoredEvent
from games.rules.deals import deal
from games.store.times import now_ms
from leaderboard.models import Result
from tests.support import fc_solve

YEAR_MS = 365 * 24 * 3600 * 1000
HARD_DEALS = 30
ENDINGS = {"won": 0.72, "abandoned": 0.25, "open": 0.03}
REGULARS_SHARE, GUESTS_SHARE = 0.05, 0.15
TOO_FAST_SHARE = 0.002

seeded = random.Random(1)


def solved_deals() -> Iterator[tuple[int, Difficulty, list[str]]]:
    for difficulty in RATED.values():
        for each in starter_deals(difficulty.key):
            yield each.number, difficulty, each.line.split()
            yield each.number, EASY, each.line.split()
    for number in range(1, HARD_DEALS + 1):
        if line := fc_solve.solution_of(deal(number, HARD.cells)):
            yield number, HARD, line


def patterns_by_ending(press: Press) -> Iterator[dict[str, Pattern]]:
    for number, difficulty, line in solved_deals():
        dealt, played, stop = opening(number, difficulty), moves(line), seeded.randint(5, 30)
        doubts = range(seeded.randint(0, 30))
        dithering = [kind(id=f"{kind.__name__}-{n}") for n in doubts for kind in (Undo, Redo)]
        start = [*played[:stop], *dithering]
        yield {
            "won": press.pattern(dealt, [*start, *played[stop:]]),
            "abandoned": press.pattern(dealt, [*start, Abandon(id="abandon")]),
            "open": press.pattern(dealt, [*start, Pause(id="pause")]),
        }


def year_of_games(press: Press, events: int, players: list[tuple[list[int], float]]) -> list[Copy]:
    deals, (groups, shares) = list(patterns_by_ending(press)), zip(*players, strict=True)
    copies, an_hour_ago = [], now_ms() - 3600 * 1000
    while events > 0:
        [ending] = seeded.choices(list(ENDINGS), list(ENDINGS.values()))
        pattern = seeded.choice(deals)[ending]
        owner = seeded.choice(seeded.choices(groups, shares)[0])
        started_at = an_hour_ago - int(YEAR_MS * seeded.random() ** 2)
        tick_ms = 50 if seeded.random() < TOO_FAST_SHARE else seeded.randint(800, 8000)
        copies.append(Copy(pattern, owner, started_at, tick_ms))
        events -= pattern.state.version
    return sorted(copies, key=lambda copy: copy.started_at)


def main(events: int) -> None:
    call_command("setup")
    password = secrets.token_urlsafe()
    regular = User.objects.create_superuser("regular", password=password)
    if events:
        with bulk.loading(Game, StoredEvent, GameSummary, Result):
            accounts = bulk.new_players("player", max(events // 1000, 1))
            guests = bulk.new_players("guest-", max(events // 2000, 1), is_guest=True)
            players = [([regular.pk], REGULARS_SHARE), (guests, GUESTS_SHARE)]
            players.append((accounts, 1 - REGULARS_SHARE - GUESTS_SHARE))
            press = Press()
            events -= sum(store_dailies(press, regular.pk, accounts))
            press.store(year_of_games(press, events, players))
        bulk.rank([regular.pk, *accounts])
    audit_marks(repair=True)
    credentials = {"login": "regular", "password": password, "token": issue_token(regular)}
    print(json.dumps(credentials | {"daily": daily_id(timezone.now().date(), RELAXED.key)}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
