"""A year of every kind of play, in streams that `verify` accepts: `community EVENTS`.

It has all that `history` has. At 10,000,000 events it also has a tournament of 1,000 entrants and
50 deals, a club of 1,000 with two seasons, 5,000 climbers, 20,000 tries at puzzles, and a veteran
with 50,000 games. With 0 events it has one of each thing. It prints credentials and ids.
"""

import json
import random
import secrets
import sys
from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone
from more_itertools import chunked

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.filling import bulk, history, meetings, practice
from benchmarks.filling.dailies import store_dailies
from benchmarks.filling.streams import Copy, Press, moves
from contests.clubs.seasons import Season
from contests.dailies.days import daily_id
from contests.ladder.standings import LadderStandings
from contests.seals import audit_marks
from curation.starter_collections import starter_deals
from games.domain.decide import opening
from games.domain.difficulties import EASY, RELAXED
from games.models import Game, GameSummary, StoredEvent
from games.store.times import now_ms
from leaderboard.models import Result
from training.puzzles.ratings import audit_ratings
from training.puzzles.settled import SettledSkills

FULL_SIZE = 10_000_000
REGULARS_SHARE = 0.1

seeded = random.Random(1)


def store_veterans_games(press: Press, veteran: int, count: int) -> None:
    """Four in five are given up at once, so that very many games fit in few events."""
    wins = [
        press.pattern(opening(each.number, EASY), moves(each.line.split()))
        for each in starter_deals(RELAXED.key)[:count]
    ]
    losses = [
        press.pattern(opening(number, EASY), [*moves(["1a"]), practice.GIVE_UP])
        for number in range(1, 2 + count // 10)
    ]
    times = range(now_ms() - history.YEAR_MS, now_ms() - practice.HOUR_MS, history.YEAR_MS // count)
    press.store(
        Copy(seeded.choice(losses if index % 5 else wins), veteran, at, seeded.randint(800, 4000))
        for index, at in enumerate(times)
    )


def store_meetings(press: Press, members: list[int], deals: int) -> dict[str, str]:
    now = timezone.now()
    this_season = Season.at(now)
    last_season = Season.at(this_season.begins_at - timedelta(days=1))
    club = meetings.store_club(members)
    for season in last_season, this_season:
        meetings.store_season(press, club, members, season)
    times = now - timedelta(days=7), now + timedelta(days=350)
    tournament = meetings.store_tournament(press, members, deals, *times)
    return {"club": club.pk, "season": last_season.key, "tournament": tournament.pk}


def main(events: int) -> None:
    def scaled(number: int) -> int:
        return number * events // FULL_SIZE

    call_command("setup")
    password = secrets.token_urlsafe()
    regular = User.objects.create_superuser("regular", password=password)
    veteran = User.objects.create_user("veteran", password=password)
    with bulk.loading(Game, StoredEvent, GameSummary, Result):
        press, accounts = Press(), bulk.new_players("player", scaled(10_000))
        guests = bulk.new_players("guest-", scaled(5000), is_guest=True)
        ids = store_meetings(press, [regular.pk, *accounts[: scaled(999)]], scaled(50) or 1)
        for members in chunked(accounts, meetings.SMALL_CLUB):
            meetings.store_club(members)
        climbers = {each: seeded.randint(1, 3) for each in accounts[::2]}
        practice.store_climbs(press, climbers | {regular.pk: scaled(500) or 1})
        solvers = dict.fromkeys(accounts[::5], 2) | dict.fromkeys(accounts[::20], 30)
        practice.store_tries(press, solvers | {regular.pk: min(scaled(1500), 2000) or 1})
        store_veterans_games(press, veteran.pk, scaled(50_000) or 1)
        if guests:
            list(store_dailies(press, regular.pk, accounts))
            practice.store_past_dailies(press, [regular.pk, *accounts[::1000]])
            players = [([regular.pk], REGULARS_SHARE), (guests, history.GUESTS_SHARE)]
            players.append((accounts, 1 - REGULARS_SHARE - history.GUESTS_SHARE))
            press.store(history.year_of_games(press, events - StoredEvent.objects.count(), players))
    everyone = [regular.pk, veteran.pk, *accounts]
    with bulk.loading():
        practice.store_studies([regular.pk, veteran.pk, *accounts[::10]])
        for batch in chunked(everyone, bulk.PLAYERS_A_BATCH):
            for follower in LadderStandings(), SettledSkills():
                list(follower.mending(batch))
        audit_ratings(repair=True)
        audit_marks(repair=True)
    bulk.rank(everyone)
    tokens = {"token": issue_token(regular), "veteran": issue_token(veteran)}
    daily = daily_id(timezone.now().date(), RELAXED.key)
    print(json.dumps({"login": "regular", "password": password, "daily": daily} | tokens | ids))


if __name__ == "__main__":
    main(int(sys.argv[1]))
