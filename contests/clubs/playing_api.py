"""The REST views of what a club plays: its tournaments, its seasons and its narrowed boards."""

from typing import get_args

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct, convert
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from contests.api import site_of
from contests.clubs.boards import daily_of, ladder_of, leaderboard_of
from contests.clubs.membership import membership_of
from contests.clubs.programme import Programme, programme_of
from contests.clubs.seasons import SeasonTable, season_of
from contests.clubs.weekly import WeeklyOrder, set_weekly, stop_weekly
from contests.ladder.api import BoardChoice
from contests.ladder.boards import By, LadderRow
from contests.standings.entrants import ContestRow
from leaderboard.api import CHOICE, START, BoardPage, Paging, next_page
from leaderboard.definitions import TIE_BREAKS, chosen_leaderboard


class ClubDailyPage(Struct):
    """The members who entered a daily: the ranked wins, and then the others with no rank."""

    results: list[ContestRow]
    next: str | None
    you: ContestRow | None


class ClubLadderPage(Struct):
    results: list[LadderRow]
    next: str | None
    you: LadderRow | None


def _start(request: Request) -> int:
    return convert(request.query_params.dict(), Paging, strict=False).start


class ClubTournaments(APIView):
    @extend_schema(parameters=[START], responses=Programme)
    def get(self, request: Request, club_id: str) -> Response:
        """What is on next in your club, its weekly order, and its past tournaments."""
        own = membership_of(club_id, player_id(request))
        return Response(programme_of(own, site_of(request), _start(request)))


class ClubWeekly(APIView):
    @extend_schema(request=WeeklyOrder, responses=Programme)
    def put(self, request: Request, club_id: str) -> Response:
        """Start or change the weekly tournament of a club that you organise."""
        own = membership_of(club_id, player_id(request))
        set_weekly(club_id, own.player_id, convert(request.data, WeeklyOrder))
        return Response(programme_of(own, site_of(request)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str) -> Response:
        """Stop the weekly tournament. The one that has not started is cancelled."""
        stop_weekly(club_id, player_id(request))
        return Response(status=204)


class ClubSeason(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("season", description="Such as 2027-Q1."), START],
        responses=SeasonTable,
    )
    def get(self, request: Request, club_id: str) -> Response:
        """The table of your club's current season, or of a past one, 50 rows a page."""
        own, key = membership_of(club_id, player_id(request)), request.query_params.get("season")
        return Response(season_of(own, site_of(request), key, _start(request)))


class ClubLeaderboard(APIView):
    @extend_schema(parameters=[*CHOICE, START], responses=BoardPage)
    def get(self, request: Request, club_id: str, difficulty: str) -> Response:
        """A leaderboard, ranked among the members of your club."""
        own, start = membership_of(club_id, player_id(request)), _start(request)
        leaderboard, wins = chosen_leaderboard(difficulty, request.query_params.dict())
        rows, has_more, you = leaderboard_of(own, leaderboard, wins, start)
        following = next_page(request, start, has_more)
        return Response(BoardPage(rows, following, you, TIE_BREAKS[leaderboard.by]))


class ClubDaily(APIView):
    @extend_schema(parameters=[START], responses=ClubDailyPage)
    def get(self, request: Request, club_id: str, daily_id: str) -> Response:
        """A daily's standings, ranked among the members of your club."""
        own, start = membership_of(club_id, player_id(request)), _start(request)
        page = daily_of(own, daily_id, start)
        following = next_page(request, start, page.has_more)
        return Response(ClubDailyPage(page.results, following, page.you))


class ClubLadder(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("by", enum=get_args(By), default="streak"), START],
        responses=ClubLadderPage,
    )
    def get(self, request: Request, club_id: str, cells: int) -> Response:
        """A ladder's board, ranked among the members of your club."""
        own = membership_of(club_id, player_id(request))
        choice = convert(request.query_params.dict(), BoardChoice, strict=False)
        page = ladder_of(own, cells, choice.by, choice.start)
        following = next_page(request, choice.start, page.has_more)
        return Response(ClubLadderPage(page.results, following, page.you))
