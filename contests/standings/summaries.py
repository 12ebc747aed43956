"""A contest's summary and its standings, as one viewer may see them."""

from datetime import datetime

from django.db.models import Case, Exists, OuterRef, When
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict

from contests.kinds import KINDS, Kind, KindKey
from contests.models import Contest, Entry
from contests.phases import Phase, deadline_of, phase_of
from contests.seals import is_sealed, sealed_until
from contests.secrecy import is_revealed
from contests.standings.entrants import ContestRow, entrants, unranked
from contests.standings.placing import placed, rank_of, ranks_from
from leaderboard.grades import graded
from leaderboard.listing import WHY_NOT
from leaderboard.models import Result
from leaderboard.ranking import ROWS_A_PAGE


class ContestSummary(Struct):
    """A contest's terms and status. `host` is null for a guest.

    No attempt can change after `deadline`.
    While it is `sealed`, nobody gets a hint or a review of its deal. That ends with its last
    attempt after the close, and by `deadline` at the latest. A chosen deal is sealed only if
    another contest drew it, and then `sealed_elsewhere_until` is that contest's deadline.
    """

    id: str
    url: str
    kind: KindKey
    title: str
    difficulty: str
    host: str | None
    status: Phase
    opens_at: datetime | None
    closes_at: datetime
    deadline: datetime
    sealed: bool
    sealed_elsewhere_until: datetime | None
    closed_early: bool

    @property
    def traits(self) -> Kind:
        return KINDS[self.kind]


class Standings(ContestSummary):
    """A contest with one page of its entrants.

    `results` are the ranked wins, and `others` all other entrants in order of entry.
    `deal` is null until the viewer may see the other entrants' games. `you` is the viewer's
    row, and `why_unranked` explains a win of theirs that has no rank.
    """

    now: datetime
    deal: int | None
    entrants: int
    results: list[ContestRow]
    others: list[ContestRow]
    you: ContestRow | None
    why_unranked: str | None
    next: str | None


def summary_of(contest: Contest, site: str) -> ContestSummary:
    """A contest's summary. `site` is the scheme and host for its `url`."""
    elsewhere = sealed_until(contest.deal) if contest.deal_was_chosen else None
    return ContestSummary(
        id=contest.pk,
        url=f"{site}/contests/{contest.pk}",
        kind=contest.traits.key,
        title=contest.title,
        difficulty=contest.difficulty,
        host=contest.host.username if contest.host and not contest.host.is_guest else None,
        status=phase_of(contest),
        opens_at=contest.opens_at,
        closes_at=contest.closes_at,
        deadline=deadline_of(contest),
        sealed=is_sealed(contest) or bool(elsewhere),
        sealed_elsewhere_until=elsewhere,
        closed_early=contest.closed_early,
    )


def standings_of(contest: Contest, viewer_id: int | None, site: str, start: int = 0) -> Standings:
    """A page of standings. Winners and others both skip `start` rows, so one link pages both."""
    entries = Entry.objects.filter(contest=contest.pk, stands=True)
    # PostgreSQL would turn a bare `Exists` into a join that compares every entry with every win.
    is_placed = When(Exists(placed(contest).filter(pk=OuterRef("game"))), then=True)
    rest = entries.exclude(Case(is_placed, default=False)).order_by("pk")
    results = entrants(contest, ranks_from(contest, start, ROWS_A_PAGE + 1))
    rest_ids = rest.values_list("pk", flat=True)[start : start + ROWS_A_PAGE + 1]
    others = entrants(contest, unranked(rest_ids))
    own_ranks = {
        each.pk: rank_of(contest, each.game_id) for each in entries.filter(player=viewer_id)
    }
    you = next((each.as_seen_by(viewer_id, contest) for each in entrants(contest, own_ranks)), None)
    has_more = max(len(results), len(others)) > ROWS_A_PAGE
    next_page = f"{site}/api/v1/contests/{contest.pk}?start={start + ROWS_A_PAGE}"
    return Standings(
        **asdict(summary_of(contest, site)),
        now=timezone.now(),
        deal=contest.deal if is_revealed(contest.pk, viewer_id) else None,
        entrants=entries.count(),
        results=[each.as_seen_by(viewer_id, contest) for each in results[:ROWS_A_PAGE]],
        others=[each.as_seen_by(viewer_id, contest) for each in others[:ROWS_A_PAGE]],
        you=you,
        why_unranked=_why_unranked(you),
        next=next_page if has_more else None,
    )


def _why_unranked(own: ContestRow | None) -> str | None:
    if not own or own.status != "won" or own.rank:
        return None
    return WHY_NOT.get(graded(Result.with_contests.all()).get(pk=own.game).listing)
