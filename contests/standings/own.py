"""The contests that one player made or entered."""

from django.db.models import Q
from msgspec import Struct
from msgspec.structs import asdict

from contests.kinds import keys_where
from contests.models import Contest, Entry
from contests.standings.entrants import Status, status_of
from contests.standings.summaries import ContestSummary, summary_of

LISTED = 50


class OwnContest(ContestSummary):
    """`your_status` is null in a contest that you made and have not entered."""

    your_status: Status | None


class OwnContests(Struct):
    results: list[OwnContest]


def contests_of(player_id: int, site: str) -> OwnContests:
    entries = Entry.objects.filter(player=player_id, stands=True)
    theirs = Contest.objects.filter(Q(host=player_id) | Q(pk__in=entries.values("contest")))
    on_calendar = keys_where(lambda kind: kind.is_on_calendar)
    theirs = theirs.filter(tournament=None)
    latest = theirs.exclude(kind__in=on_calendar).order_by("-closes_at").select_related("host")
    contests = list(latest[:LISTED])
    statuses = {
        entry.contest_id: status_of(entry)
        for entry in entries.filter(contest__in=contests).select_related("game__result")
    }
    return OwnContests(
        [
            OwnContest(**asdict(summary_of(contest, site)), your_status=statuses.get(contest.pk))
            for contest in contests
        ]
    )
