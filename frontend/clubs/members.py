"""The page of a club's members, where one can also leave, rename or delete the club."""

from django.http import HttpRequest, HttpResponse

from contests.clubs.summaries import members_of
from contests.models import Membership
from frontend.clubs.members_only import club_page, members_only


@members_only
def members(request: HttpRequest, own: Membership) -> HttpResponse:
    rows = members_of(own)
    is_only_organiser = own.is_organiser and sum(row.is_organiser for row in rows) == 1
    return club_page(request, own, "members", members=rows, is_only_organiser=is_only_organiser)
