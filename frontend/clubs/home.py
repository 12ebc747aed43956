"""A club's own page: its tournaments, its season and its boards."""

from django.http import Http404, HttpRequest, HttpResponse

from contests.api import site_of
from contests.clubs.programme import ClubTournament, programme_of
from contests.clubs.seasons import SeasonRow, season_of
from contests.models import Membership
from frontend.clubs.boards import board_context
from frontend.clubs.choices import Choice, choice_of
from frontend.clubs.listing import Line, Listing
from frontend.clubs.members_only import club_page, members_only
from frontend.clubs.weekly import when_weekly
from frontend.difficulties import PICKER
from frontend.records.wording import grouped
from games.domain.difficulties import DIFFICULTIES
from games.errors import NotFound
from leaderboard.ranking import ROWS_A_PAGE

PAST_A_PAGE = 5


@members_only
def home(request: HttpRequest, own: Membership) -> HttpResponse:
    choice, site = choice_of(request), site_of(request)
    programme = programme_of(own, site, choice.past_start)
    has_more = len(programme.past) > PAST_A_PAGE
    return club_page(
        request,
        own,
        "home",
        choice=choice,
        coming=_labelled(programme.coming),
        weekly=when_weekly(programme.weekly) if programme.weekly else None,
        past=_labelled(programme.past[:PAST_A_PAGE]),
        past_paging=choice.paging("past", "past_start", PAST_A_PAGE, has_more=has_more),
        season=_season(own, site, choice),
        board=board_context(own, choice),
        **PICKER,
    )


def _labelled(tournaments: list[ClubTournament]) -> list[tuple[ClubTournament, str]]:
    return [(each, DIFFICULTIES[each.difficulty].label) for each in tournaments]


def _season(own: Membership, site: str, choice: Choice) -> dict[str, object]:
    try:
        table = season_of(own, site, choice.season, choice.season_start)
    except NotFound as error:
        raise Http404 from error

    def line(row: SeasonRow) -> Line:
        figures = [grouped(each) for each in (row.points, row.played, row.firsts)]
        note = "Guest" if row.guest else ""
        return Line(row.rank, row.player, row.profile, figures, note, row.member)

    lines, you = list(map(line, table.results)), line(table.you) if table.you else None
    return {
        "table": table,
        "listing": Listing(["Points", "Played", "Firsts"], lines, you, bool(table.next)),
        "others": [
            (each.label, choice.url("season", season=each.key, season_start=0))
            for each in table.seasons
            if each.key != table.key
        ],
        **choice.paging("season", "season_start", ROWS_A_PAGE, has_more=bool(table.next)),
    }
