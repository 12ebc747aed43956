"""A club's seasons. A season is a quarter of the year, and its table adds up tournaments' points.

The worst of every four tournaments is dropped, so a missed week need not cost anything.
"""

import re
from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from msgspec import Struct

from contests.clubs.scoresheets import Score, scores_of
from contests.clubs.summaries import MemberRow, rows_by_player
from contests.models import Entry, Membership, Tournament
from games.errors import NotFound
from leaderboard.ranking import ROWS_A_PAGE

DROPPED_ONE_IN = 4
# Only a season's first tournaments count, which bounds the work of its table.
MOST_COUNTED = 100
MONTHS = "January to March", "April to June", "July to September", "October to December"


class Season(NamedTuple):
    year: int
    quarter: int

    @classmethod
    def at(cls, moment: datetime) -> "Season":
        moment = moment.astimezone(UTC)
        return cls(moment.year, (moment.month + 2) // 3)

    @classmethod
    def named(cls, key: str) -> "Season":
        if parts := re.fullmatch(r"(2[0-9]{3})-Q([1-4])", key):
            return cls(int(parts[1]), int(parts[2]))
        raise NotFound("season")

    @property
    def key(self) -> str:
        return f"{self.year}-Q{self.quarter}"

    @property
    def label(self) -> str:
        return f"{MONTHS[self.quarter - 1]} {self.year}"

    @property
    def begins_at(self) -> datetime:
        return datetime(self.year, self.quarter * 3 - 2, 1, tzinfo=UTC)

    @property
    def ends_at(self) -> datetime:
        return Season(self.year + self.quarter // 4, self.quarter % 4 + 1).begins_at


class SeasonName(Struct):
    key: str
    label: str


class SeasonRow(Struct):
    """One member's season. `firsts` counts the tournaments that they came first in.

    `scores` has their points from each of the season's tournaments, and null for one missed.
    """

    rank: int
    member: int
    player: str
    guest: bool
    profile: bool
    you: bool
    points: int
    played: int
    firsts: int
    scores: list[int | None]


class SeasonTable(Struct):
    """A page of a season's table. Each member's best `counted` of the `tournaments` add up.

    `seasons` names the current season and each past one that has a table, latest first.
    """

    key: str
    label: str
    begins_at: datetime
    ends_at: datetime
    seasons: list[SeasonName]
    tournaments: list[str]
    counted: int
    results: list[SeasonRow]
    next: str | None
    you: SeasonRow | None


def season_of(own: Membership, site: str, key: str | None = None, start: int = 0) -> SeasonTable:
    """Reads a page of a season's table, by default the current one. It lists today's members."""
    season = Season.named(key) if key else Season.at(timezone.now())
    within = _played(own.club_id).filter(
        opens_at__gte=season.begins_at, opens_at__lt=season.ends_at
    )
    tournaments = list(within.order_by("opens_at", "made_at", "pk")[:MOST_COUNTED])
    counted = len(tournaments) - len(tournaments) // DROPPED_ONE_IN
    rows = _ranked(rows_by_player(own), scores_of(tournaments), counted)
    end = start + ROWS_A_PAGE
    following = f"{site}/api/v1/clubs/{own.club_id}/season?season={season.key}&start={end}"
    return SeasonTable(
        key=season.key,
        label=season.label,
        begins_at=season.begins_at,
        ends_at=season.ends_at,
        seasons=[SeasonName(each.key, each.label) for each in _seasons(own.club_id)],
        tournaments=[each.pk for each in tournaments],
        counted=counted,
        results=rows[start:end],
        next=following if len(rows) > end else None,
        you=next((row for row in rows if row.you), None),
    )


def _played(club_id: str) -> QuerySet[Tournament]:
    """Finds the club's closed tournaments in which someone began a deal."""
    attempts = Entry.objects.filter(contest__tournament=OuterRef("pk"))
    return Tournament.objects.filter(Exists(attempts), club=club_id, closes_at__lte=timezone.now())


def _seasons(club_id: str) -> list[Season]:
    months = _played(club_id).datetimes("opens_at", "month", tzinfo=UTC)
    return sorted({Season.at(each) for each in (*months, timezone.now())}, reverse=True)


def _ranked(
    members: dict[int, MemberRow], sheets: list[list[Score]], counted: int
) -> list[SeasonRow]:
    """Ranks by points and then by first places. Members who are equal in both share a rank."""
    scores: dict[int, list[int | None]] = defaultdict(lambda: [None] * len(sheets))
    firsts: dict[int, int] = defaultdict(int)
    for index, sheet in enumerate(sheets):
        for player_id, rank, points in sheet:
            scores[player_id][index] = points
            firsts[player_id] += rank == 1
    rows = [
        _row(members[player_id], scores[player_id], firsts[player_id], counted)
        for player_id in scores.keys() & members.keys()
    ]
    rows.sort(key=lambda row: (-row.points, -row.firsts, row.member))
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(rows, 1):
        row.rank = ranks.setdefault((row.points, row.firsts), place)
    return rows


def _row(member: MemberRow, scores: list[int | None], firsts: int, counted: int) -> SeasonRow:
    best_first = sorted(filter(None, scores), reverse=True)
    return SeasonRow(
        rank=0,
        member=member.id,
        player=member.player,
        guest=member.guest,
        profile=member.profile,
        you=member.you,
        points=sum(best_first[:counted]),
        played=len(best_first),
        firsts=firsts,
        scores=scores,
    )
