"""The REST views of tournaments."""

from datetime import datetime
from functools import partial
from typing import Annotated, TypeAlias

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from contests.api import LARGEST_TERMS, ONE_LINE, Entering, References, site_of
from contests.tournaments import hosting, queue
from contests.tournaments.entering import leave
from contests.tournaments.finding import organised_by, tournament_for
from contests.tournaments.spreadsheet import FEW_ATTEMPTS, results_csv
from contests.tournaments.standings import (
    TournamentStandings,
    TournamentSummary,
    standings_of,
    summary_of,
    tournaments_of,
)
from games.api.new_games import OPENED, opened_answer
from games.domain.difficulties import EASY, difficulty_named
from games.jobs.side_process import aside
from games.play.from_threads import on_the_loop
from leaderboard.api import START, Paging

Moment: TypeAlias = Annotated[datetime, Meta(tz=True)]


class NewTournament(Struct, forbid_unknown_fields=True):
    """It opens at once, and for a week, unless told otherwise. `club` is one that you organise.

    With `references`, nobody can enter without one of them.
    """

    deals: Annotated[int, Meta(ge=1, le=hosting.MOST_DEALS)]
    difficulty: str = EASY.key
    rank_by: hosting.RankBy = "moves"
    undo: bool = False
    opens_at: Moment | None = None
    closes_at: Moment | None = None
    club: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]+$(?!\n)")] | None = None
    title: Annotated[str, Meta(max_length=80), ONE_LINE] = ""
    references: References | None = None


class NewStart(Struct, forbid_unknown_fields=True):
    opens_at: Moment | None = None


class OwnTournaments(Struct):
    results: list[TournamentSummary]


class Tournaments(APIView):
    largest_body = LARGEST_TERMS

    @extend_schema(operation_id="tournaments_list", responses=OwnTournaments)
    def get(self, request: Request) -> Response:
        """The latest 50 tournaments that you hold or have entered."""
        return Response(OwnTournaments(tournaments_of(player_id(request), site_of(request))))

    @extend_schema(request=NewTournament, responses={201: TournamentSummary})
    def post(self, request: Request) -> Response:
        """Hold a tournament, and send people to its `url`."""
        body = convert(request.data, NewTournament)
        tournament = hosting.hold(
            player_id(request),
            difficulty_named(body.difficulty),
            body.deals,
            rank_by=body.rank_by,
            undo=body.undo,
            opens_at=body.opens_at,
            closes_at=body.closes_at,
            club_id=body.club,
            title=body.title.strip(),
            references=body.references or (),
        )
        return Response(summary_of(tournament, site_of(request)), 201)


def _standings(request: Request, tournament_id: str, start: int = 0) -> Response:
    tournament = tournament_for(tournament_id, request.user.pk)
    return Response(standings_of(tournament, request.user.pk, site_of(request), start))


class OneTournament(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(parameters=[START], responses=TournamentStandings)
    def get(self, request: Request, tournament_id: str) -> Response:
        """A tournament and its standings, 50 rows a page."""
        start = convert(request.query_params.dict(), Paging, strict=False).start
        return _standings(request, tournament_id, start)


class OwnEntry(APIView):
    @extend_schema(request=Entering, responses=TournamentStandings)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Join, before or after the start, without being dealt anything yet."""
        body = convert(request.data, Entering)
        who = player_id(request), body.name.strip(), body.reference
        on_the_loop(partial(queue.join, tournament_id, *who))
        return _standings(request, tournament_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: str) -> Response:
        """Leave, before your first deal."""
        leave(tournament_id, player_id(request))
        return Response(status=204)


class Attempt(APIView):
    @extend_schema(request=Entering, responses=OPENED)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Your unfinished deal (200), or else your next (201). The first call also joins."""
        body = convert(request.data, Entering)
        who = player_id(request), body.name.strip(), body.reference
        return opened_answer(on_the_loop(partial(queue.attempt, tournament_id, *who)))


class Closing(APIView):
    @extend_schema(request=None, responses=TournamentStandings)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For an organiser: close it now. This ends its open attempts, and lifts its seals."""
        hosting.close(tournament_id, player_id(request))
        return _standings(request, tournament_id)


class Again(APIView):
    @extend_schema(request=NewStart, responses={200: TournamentSummary, 201: TournamentSummary})
    def post(self, request: Request, tournament_id: str) -> Response:
        """For an organiser: hold it again with new deals (201). A second call gives that (200)."""
        opens_at = convert(request.data, NewStart).opens_at
        again, is_new = hosting.run_again(tournament_id, player_id(request), opens_at)
        return Response(summary_of(again, site_of(request)), 201 if is_new else 200)


class OneEntrant(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: str, entrant_id: int) -> Response:
        """For an organiser: remove an entrant, who cannot enter again."""
        hosting.set_removed(tournament_id, player_id(request), entrant_id, is_removed=True)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, tournament_id: str, entrant_id: int) -> Response:
        """For an organiser: put a removed entrant back, with their results."""
        hosting.set_removed(tournament_id, player_id(request), entrant_id, is_removed=False)
        return Response(status=204)


class Spreadsheet(APIView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, tournament_id: str) -> HttpResponse:
        """For an organiser: every entrant's results, for a spreadsheet."""
        tournament = organised_by(tournament_id, player_id(request))
        name = f"{slugify(tournament.title) or 'tournament'}-{tournament.opens_at:%Y-%m-%d}.csv"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        is_large = tournament.deals * tournament.entrants.count() > FEW_ATTEMPTS
        results = aside(results_csv, tournament, is_large=is_large)
        return HttpResponse(results, "text/csv; charset=utf-8", headers=headers)
