"""A tournament's terms and standings, as one viewer may see them."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict

from contests.models import Entrant, Membership, Tournament
from contests.models.tournaments import TournamentStatus
from contests.standings.entrants import shown_name
from contests.tournaments.finding import organises
from contests.tournaments.table import Attempted, AttemptStatus, Line, attempts_of, lines_of
from games.play.visibility import may_see
from leaderboard.ranking import ROWS_A_PAGE, page_after

LISTED = 50


class DealResult(Struct, omit_defaults=True, gc=False):
    """One attempt. `game` is missing while you may not see it, and the figures while it is open."""

    status: AttemptStatus
    game: str | None = None
    moves: int | None = None
    seconds: float | None = None
    cards_home: int | None = None


class TournamentRow(Struct, gc=False):
    """`moves` and `seconds` total the deals won, and `cards_home` the others.

    `deals` has each deal that was begun. `reference` is shown to organisers alone.
    """

    rank: int
    entrant: int
    player: str
    guest: bool
    profile: bool
    won: int
    cards_home: int
    moves: int
    seconds: float
    finished: int
    deals: list[DealResult] | None
    reference: str | None


class NamedClub(Struct):
    id: str
    name: str


class RemovedEntrant(Struct):
    entrant: int
    player: str


class TournamentSummary(Struct):
    """`host` is null for a guest. `again` is the tournament that runs this one again."""

    id: str
    url: str
    title: str
    difficulty: str
    deals: int
    rank_by: str
    undo: bool
    opens_at: datetime
    closes_at: datetime
    closed_early: bool
    status: TournamentStatus
    host: str | None
    club: NamedClub | None
    again: str | None


class TournamentStandings(TournamentSummary):
    """`you` is your own row, wherever it is. Only organisers are told who is `removed`."""

    now: datetime
    entrants: int
    results: list[TournamentRow]
    next: str | None
    you: TournamentRow | None
    is_organiser: bool
    is_removed: bool
    removed: list[RemovedEntrant]


def summary_of(tournament: Tournament, site: str) -> TournamentSummary:
    host, club = tournament.host, tournament.club
    return TournamentSummary(
        id=tournament.pk,
        url=f"{site}/tournaments/{tournament.pk}",
        title=tournament.title,
        difficulty=tournament.difficulty,
        deals=tournament.deals,
        rank_by=tournament.rank_by,
        undo=tournament.undo,
        opens_at=tournament.opens_at,
        closes_at=tournament.closes_at,
        closed_early=tournament.closed_early,
        status=tournament.status,
        host=host.username if host and not host.is_guest else None,
        club=NamedClub(club.pk, club.name) if club else None,
        again=tournament.again_id,
    )


def tournaments_of(player_id: int, site: str) -> list[TournamentSummary]:
    """The latest that the player holds or has entered, but none of a club that they have left."""
    entered = Entrant.objects.filter(player=player_id, is_removed=False).values("tournament")
    clubs = Membership.objects.filter(player=player_id).values("club")
    theirs = Tournament.objects.filter(
        Q(host=player_id) | Q(pk__in=entered), Q(club=None) | Q(club__in=clubs)
    )
    latest = theirs.select_related("host", "club").order_by("-closes_at")[:LISTED]
    return [summary_of(each, site) for each in latest]


def standings_of(
    tournament: Tournament, viewer_id: int | None, site: str, start: int = 0
) -> TournamentStandings:
    lines, is_organiser = lines_of(tournament), organises(tournament, viewer_id)
    shown = lines[start : start + ROWS_A_PAGE]
    own = [line for line in lines if line.player_id == viewer_id]
    attempts = attempts_of(tournament, [line.player_id for line in shown + own])
    rows = [
        row_of(tournament, line, attempts.get(line.player_id, []), viewer_id, is_organiser)
        for line in shown + own
    ]
    removed = tournament.entrants.filter(is_removed=True).select_related("player").order_by("pk")
    has_more = len(lines) > start + ROWS_A_PAGE
    return TournamentStandings(
        **asdict(summary_of(tournament, site)),
        now=timezone.now(),
        entrants=len(lines),
        results=rows[: len(shown)],
        next=page_after(f"{site}/api/v1/tournaments/{tournament.pk}", start, has_more),
        you=rows[-1] if own else None,
        is_organiser=is_organiser,
        is_removed=bool(viewer_id and not own and removed.filter(player=viewer_id).exists()),
        removed=list(map(_named, removed[:LISTED])) if is_organiser else [],
    )


def _named(entrant: Entrant) -> RemovedEntrant:
    player = entrant.player
    return RemovedEntrant(
        entrant.pk, shown_name(player.username, entrant.nickname, is_guest=player.is_guest)
    )


def row_of(
    tournament: Tournament,
    line: Line,
    attempts: list[Attempted] | None,
    viewer_id: int | None = None,
    is_organiser: bool = False,
) -> TournamentRow:
    """Other entrants' games are named only after the close."""
    is_public = may_see(None, owner_id=line.player_id, is_private=line.is_private)
    shows_games = viewer_id == line.player_id or (is_public and tournament.status == "closed")
    deals = [_result(each, shows_game=shows_games) for each in attempts or ()]
    return TournamentRow(
        rank=line.rank,
        entrant=line.entrant_id,
        player=line.name,
        guest=bool(line.is_guest),
        profile=is_public and not line.is_guest,
        won=line.totals.won,
        cards_home=line.totals.cards_home,
        moves=line.totals.moves,
        seconds=line.totals.elapsed_ms / 1000,
        finished=line.totals.finished,
        deals=None if attempts is None else deals,
        reference=line.reference or None if is_organiser else None,
    )


def _result(attempt: Attempted, *, shows_game: bool) -> DealResult:
    seconds = None if attempt.elapsed_ms is None else attempt.elapsed_ms / 1000
    game = attempt.game if shows_game else None
    return DealResult(attempt.status, game, attempt.moves, seconds, attempt.cards_home)
