"""A contest's summary and its standings, as one viewer may see them."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict, replace

from contests.kinds import KINDS, Kind, KindKey
from contests.models import Contest, Entry
from contests.phases import Phase, deadline_of, is_over, phase_of
from contests.seals import is_sealed, sealed_until
from contests.secrecy import is_revealed, is_withheld
from contests.standings.entrants import ContestRow, Entrant, entrants, unranked
from contests.standings.placing import others_from, ranks_from, ranks_of
from leaderboard.grades import graded
from leaderboard.listing import WHY_NOT
from leaderboard.models import Result
from leaderboard.ranking import ROWS_A_PAGE, page_after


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

    `results` are the ranked wins. `others` are the other finishers by cards home, and then those
    who are still playing. It is `over` once it has closed and its last attempt has ended.
    `deal` is null until the viewer may see the other entrants' games. `you` is the viewer's
    row, and `why_unranked` explains a win of theirs that has no rank.
    """

    now: datetime
    over: bool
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
    return SharedStandings(contest, {viewer_id}, site, start).as_seen_by(viewer_id)


class SharedStandings:
    """A page of standings, read for any number of viewers with the same few queries.

    With `start` None it lists nobody, and has only each viewer's own row.
    """

    def __init__(
        self, contest: Contest, viewer_ids: Collection[int | None], site: str, start: int | None
    ) -> None:
        self.contest = contest
        summary, over = summary_of(contest, site), is_over(contest)
        self._is_withheld = is_withheld(contest)
        is_public = is_revealed(contest.pk, None)
        entries = Entry.objects.filter(contest=contest.pk)
        self._results, self._others, next_page = _page(contest, site, start)
        self._listed = {each.player_id for each in self._results + self._others}

        # A viewer who entered both as a guest and with their account has two attempts.
        own = entries.filter(player__in=[each for each in viewer_ids if each])
        attempts = list(own.values_list("pk", "player", "stands", "game__summary__outcome"))
        self._playing = {player for _, player, _, outcome in attempts if outcome == ""}
        self._finished = {player for _, player, _, outcome in attempts if outcome} - self._playing
        ranks = unranked(pk for pk, _, stands, _ in attempts if stands)
        if any(outcome == "won" for *_, outcome in attempts):
            ranks = ranks_of(contest, list(ranks))
        self._own = {each.player_id: each for each in entrants(contest, ranks)}
        self._why_unranked = _why_unranked(self._own.values())

        self._public = Standings(
            **asdict(summary),
            now=timezone.now(),
            over=over,
            deal=contest.deal if is_public else None,
            entrants=entries.filter(stands=True).count(),
            results=self._rows(self._results, None),
            others=self._rows(self._others, None),
            you=None,
            why_unranked=None,
            next=next_page,
        )

    def players(self) -> set[int | None]:
        """The ids of the host, and of everyone whose row was read."""
        return {self.contest.host_id, *self._listed, *self._own}

    def as_seen_by(self, viewer_id: int | None) -> Standings:
        """The standings for one of the viewers whom they were read for."""
        seen = replace(self._public)
        if not viewer_id:
            return seen
        if viewer_id in self._listed or viewer_id == self.contest.host_id:
            seen.results = self._rows(self._results, viewer_id)
            seen.others = self._rows(self._others, viewer_id)
        if own := self._own.get(viewer_id):
            seen.you = own.as_seen_by(viewer_id, self.contest)
            seen.why_unranked = self._why_unranked.get(own.row.game)
        # This follows `is_revealed`, which would cost queries for each viewer.
        if viewer_id in self._playing:
            seen.deal = None
        elif viewer_id in self._finished and not self._is_withheld:
            seen.deal = self.contest.deal
        return seen

    def _rows(self, listed: list[Entrant], viewer_id: int | None) -> list[ContestRow]:
        return [each.as_seen_by(viewer_id, self.contest) for each in listed]


def _page(
    contest: Contest, site: str, start: int | None
) -> tuple[list[Entrant], list[Entrant], str | None]:
    """A page's winners and its other entrants, with the address of any next page."""
    if start is None:
        return [], [], None
    results = entrants(contest, ranks_from(contest, start, ROWS_A_PAGE + 1))
    others = entrants(contest, unranked(others_from(contest, start, ROWS_A_PAGE + 1)))
    has_more = max(len(results), len(others)) > ROWS_A_PAGE
    next_page = page_after(f"{site}/api/v1/contests/{contest.pk}", start, has_more)
    return results[:ROWS_A_PAGE], others[:ROWS_A_PAGE], next_page


def _why_unranked(own: Iterable[Entrant]) -> dict[str | None, str | None]:
    """The reason why each of these entrants' wins has no rank, by its game's id."""
    games = [each.row.game for each in own if each.row.status == "won" and not each.row.rank]
    if not games:
        return {}
    listings = graded(Result.with_contests.filter(pk__in=games)).values_list("pk", "listing")
    return {game: WHY_NOT.get(listing) for game, listing in listings}
