"""The REST views that make, list, enter and close contests."""

from datetime import date, datetime
from typing import Annotated, TypeAlias

from django.db import transaction
from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Meta, Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import BearerAuthentication, caller, player_id
from contests.attempts import attempt
from contests.closing import close
from contests.dailies.calendar import Calendar, calendar_of
from contests.dailies.past import play_past_daily
from contests.hosting import contest_named, plan_contest
from contests.kinds import KINDS, HostedKindKey, default_kind
from contests.races import lobby
from contests.references import issue_tickets
from contests.seals import is_sealed, store_contest
from contests.standings.own import OwnContests, contests_of
from contests.standings.summaries import ContestSummary, Standings, standings_of, summary_of
from games.api.new_games import OPENED, DealChoice, opened_answer
from games.domain.difficulties import DIFFICULTIES
from games.errors import Forbidden
from games.play.winnable import is_winnable
from games.rules.errors import BadInput
from leaderboard.api import START, Paging

# Text with no control characters, and none of those that reverse the text around them.
ONE_LINE = Meta(pattern=r"^[^\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]*$(?!\n)")
Nickname: TypeAlias = Annotated[str, Meta(max_length=24), ONE_LINE]
LONGEST_REFERENCE = 100
Reference: TypeAlias = Annotated[str, Meta(max_length=LONGEST_REFERENCE), ONE_LINE]
MOST_REFERENCES = 1000
References: TypeAlias = Annotated[
    list[Annotated[str, Meta(min_length=1, max_length=LONGEST_REFERENCE), ONE_LINE]],
    Meta(min_length=1, max_length=MOST_REFERENCES),
]
# Bytes, for a request that has that many references.
LARGEST_TERMS = 120_000


class NewContest(DealChoice):
    """A contest to make. Without `deal`, a fresh winnable one is drawn.

    It is open for a week, or until `closes_at`.
    `kind` is `portal` by default for a caller with a token, and otherwise `friend`.
    With `references`, nobody can enter without one of them.
    """

    kind: HostedKindKey | None = None
    closes_at: Annotated[datetime, Meta(tz=True)] | None = None
    title: Annotated[str, Meta(max_length=80), ONE_LINE] = ""
    references: References | None = None


class Entering(Struct, forbid_unknown_fields=True):
    """`name` is shown for a guest. `reference` comes back to the host in the results."""

    name: Nickname = ""
    reference: Reference = ""


class ContestVerdict(Struct):
    """`winnable` is null if a deep search cannot tell."""

    winnable: bool | None


class Month(Struct):
    month: Annotated[str, Meta(pattern=r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$(?!\n)")] | None = None


def site_of(request: HttpRequest) -> str:
    """The scheme and host that a request came to, such as `https://cards.example`."""
    return request.build_absolute_uri("/").removesuffix("/")


class Contests(APIView):
    largest_body = LARGEST_TERMS

    @extend_schema(operation_id="contests_list", responses=OwnContests)
    def get(self, request: Request) -> Response:
        """The latest 50 contests that you made or entered, other than dailies."""
        return Response(contests_of(player_id(request), site_of(request)))

    @extend_schema(request=NewContest, responses={201: ContestSummary})
    def post(self, request: Request) -> Response:
        """Make a contest, and send people to its `url`. You are put in a race's lobby."""
        body, host_id = convert(request.data, NewContest), player_id(request)
        has_token = isinstance(request.successful_authenticator, BearerAuthentication)
        kind = body.kind or default_kind(has_token=has_token).key
        if body.references and not KINDS[kind].takes_references:
            raise BadInput("bad_request", f"A {kind} takes no `references`.")
        contest = plan_contest(host_id, kind, *body.parsed(), body.closes_at, body.title.strip())
        with transaction.atomic():
            store_contest(contest)
            issue_tickets(contest, body.references or ())
        if contest.traits.has_lobby:
            lobby.join(contest.pk, host_id, ready=False)
        return Response(summary_of(contest, site_of(request)), 201)


class OneContest(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[START],
        responses=Standings,
    )
    def get(self, request: Request, contest_id: str) -> Response:
        """A contest and its standings, 50 rows a page."""
        start = convert(request.query_params.dict(), Paging, strict=False).start
        contest = contest_named(contest_id)
        return Response(standings_of(contest, request.user.pk, site_of(request), start))


class Attempt(APIView):
    @extend_schema(request=Entering, responses=OPENED)
    def post(self, request: Request, contest_id: str) -> Response:
        """Your one attempt: dealt now (201), or as it stands (200)."""
        body = convert(request.data, Entering)
        return opened_answer(
            attempt(contest_id, player_id(request), body.name.strip(), body.reference)
        )


class Verdict(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=ContestVerdict)
    def get(self, request: Request, contest_id: str) -> Response:
        """Whether the contest's deal can be won. This is refused while the deal is sealed."""
        contest = contest_named(contest_id)
        if is_sealed(contest):
            raise Forbidden("no_assistance", "This contest's deal is sealed until it is over.")
        winnable = is_winnable(contest.deal, DIFFICULTIES[contest.difficulty], caller(request))
        return Response(ContestVerdict(winnable))


class Closing(APIView):
    @extend_schema(request=None, responses=Standings)
    def post(self, request: Request, contest_id: str) -> Response:
        """Close a contest that you made. This ends its open attempts, and lifts its seal."""
        contest = close(contest_id, player_id(request))
        return Response(standings_of(contest, request.user.pk, site_of(request)))


class Dailies(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[OpenApiParameter("month", description="Such as 2027-01. Default: this one.")],
        responses=Calendar,
    )
    def get(self, request: Request) -> Response:
        """Today's dailies, a month's calendar, and your streak and medals."""
        month = convert(request.query_params.dict(), Month).month
        first = date.fromisoformat(f"{month}-01") if month else None
        return Response(calendar_of(request.user.pk, first))


class PastDaily(APIView):
    @extend_schema(request=None, responses=OPENED)
    def post(self, request: Request, daily_id: str) -> Response:
        """Play a past daily, unranked: your unfinished game of it (200), or a new one (201)."""
        return opened_answer(play_past_daily(daily_id, player_id(request)))
