"""Tournaments and clubs: the largest of each that the server allows, and many small clubs."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count

from django.utils import timezone

from benchmarks.filling import bulk
from benchmarks.filling.streams import Copy, Press, moves
from contests.clubs.seasons import Season
from contests.kinds import TOURNAMENT
from contests.models import Club, Contest, Entrant, Entry, Membership, Tournament
from contests.tournaments.finding import round_id
from games.domain.commands import Abandon
from games.domain.decide import contest_opening
from games.domain.difficulties import STANDARD
from games.domain.events import Terms
from games.store.times import as_ms
from tests.support import fc_solve

# Most attempts are given up early, so that very many of them fit in few events.
WON_SHARE, MOVES_BEFORE_GIVING_UP = 0.2, 4
WEEKS_A_SEASON, DEALS_A_WEEK, SHARE_PLAYING_A_WEEK = 13, 3, 0.2
SMALL_CLUB = 20

seeded = random.Random(1)
_numbers = count(2_000_000)


def solved_deals() -> Iterator[tuple[int, list[str]]]:
    """Gives deals that nothing else uses, so that their seals refuse no other game a hint."""
    return ((number, line) for number in _numbers if (line := fc_solve.solution(number)))


def store_tournament(
    press: Press,
    players: Sequence[int],
    deals: int,
    opens_at: datetime,
    closes_at: datetime,
    club: Club | None = None,
) -> Tournament:
    """Every player has finished every deal. The first player is the host."""
    terms = {"difficulty": STANDARD.key, "opens_at": opens_at, "closes_at": closes_at}
    tournament = Tournament.objects.create(
        **terms,
        deals=deals,
        rank_by="moves",
        undo=False,
        host_id=players[0],
        club=club,
        planned_length=closes_at - opens_at,
    )
    bulk.insert(Entrant, ({"tournament_id": tournament.pk, "player_id": each} for each in players))
    ms_a_deal = (as_ms(min(closes_at, timezone.now())) - as_ms(opens_at)) // deals
    for index, (number, line) in zip(range(deals), solved_deals(), strict=False):
        contest = Contest.objects.create(
            **terms,
            id=round_id(tournament.pk, index + 1),
            kind=TOURNAMENT.key,
            tournament=tournament,
            position=index + 1,
            deal=number,
        )
        sealed = Terms(contest.pk, number, as_ms(closes_at))
        dealt = contest_opening(sealed, STANDARD, holds_fast_wins=False)
        won = press.pattern(dealt, moves(line))
        gave_up = press.pattern(dealt, [*moves(line[:MOVES_BEFORE_GIVING_UP]), Abandon(id="end")])
        copies = [
            Copy(
                won if seeded.random() < WON_SHARE else gave_up,
                player,
                as_ms(opens_at) + index * ms_a_deal,
                seeded.randint(0, min(5000, ms_a_deal // len(line))),
            )
            for player in players
        ]
        entries = (
            {"contest_id": contest.pk, "player_id": player, "game_id": game_id}
            for player, game_id in zip(players, press.store(copies), strict=True)
        )
        bulk.insert(Entry, entries)
    return tournament


def store_club(members: Sequence[int]) -> Club:
    """The first member is its organiser."""
    club = Club.objects.create(name=f"Club of {members[0]}")
    rows = (
        {"club_id": club.pk, "player_id": each, "is_organiser": each == members[0]}
        for each in members
    )
    bulk.insert(Membership, rows)
    return club


def store_season(press: Press, club: Club, members: Sequence[int], season: Season) -> None:
    """Spreads a whole season's tournaments over as much of it as has passed."""
    organiser, *others = members
    weeks = WEEKS_A_SEASON if others else 1
    week: timedelta = (min(season.ends_at, timezone.now()) - season.begins_at) / weeks
    for index in range(weeks):
        players = [organiser, *seeded.sample(others, int(len(others) * SHARE_PLAYING_A_WEEK))]
        opens_at = season.begins_at + index * week
        store_tournament(press, players, DEALS_A_WEEK, opens_at, opens_at + week / 2, club)
