"""The REST views of clubs, their members and their invitations."""

from typing import Annotated, TypeAlias

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct, convert
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from contests.api import ONE_LINE, Nickname, site_of
from contests.clubs import founding, members
from contests.clubs.membership import membership_of
from contests.clubs.summaries import (
    ClubSummary,
    MemberRow,
    clubs_of,
    member_row,
    members_of,
    summary_of,
)
from contests.clubs.weekly import keep_up

ClubName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80), ONE_LINE]


class ClubRenaming(Struct, forbid_unknown_fields=True):
    name: ClubName


class NewClub(ClubRenaming):
    """A club to make. `nickname` is shown for you while you are a guest."""

    nickname: Nickname = ""


class ClubJoining(Struct, forbid_unknown_fields=True):
    """`nickname` is shown for you while you are a guest."""

    invitation: str
    nickname: Nickname = ""


class MemberChange(Struct, forbid_unknown_fields=True):
    """An organiser may set anyone's `is_organiser`. A member may set their own `nickname`."""

    is_organiser: bool | None = None
    nickname: Nickname | None = None


class OwnClubs(Struct):
    results: list[ClubSummary]


class ClubMembers(Struct):
    results: list[MemberRow]


def _summary(request: Request, club_id: str, status: int = 200) -> Response:
    own = membership_of(club_id, player_id(request))
    return Response(summary_of(own, site_of(request)), status)


class Clubs(APIView):
    @extend_schema(operation_id="clubs_list", responses=OwnClubs)
    def get(self, request: Request) -> Response:
        """The clubs that you belong to."""
        return Response(OwnClubs(clubs_of(player_id(request), site_of(request))))

    @extend_schema(request=NewClub, responses={201: ClubSummary})
    def post(self, request: Request) -> Response:
        """Make a club, with you as its organiser. Send people to its `invitation_url`."""
        body = convert(request.data, NewClub)
        own = founding.make_club(player_id(request), body.name, body.nickname.strip())
        return Response(summary_of(own, site_of(request)), 201)


class OneClub(APIView):
    @extend_schema(responses=ClubSummary)
    def get(self, request: Request, club_id: str) -> Response:
        """A club that you belong to."""
        summary = _summary(request, club_id)
        keep_up(club_id)
        return summary

    @extend_schema(request=ClubRenaming, responses=ClubSummary)
    def patch(self, request: Request, club_id: str) -> Response:
        """Rename a club that you organise."""
        name = convert(request.data, ClubRenaming).name
        founding.rename_club(club_id, player_id(request), name)
        return _summary(request, club_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str) -> Response:
        """Delete a club that you organise, with its tournaments. Games stay in `GET download`."""
        founding.delete_club(club_id, player_id(request))
        return Response(status=204)


class Invitation(APIView):
    @extend_schema(request=None, responses=ClubSummary)
    def post(self, request: Request, club_id: str) -> Response:
        """Replace the invitation of a club that you organise. The old one stops working."""
        founding.replace_invitation(club_id, player_id(request))
        return _summary(request, club_id)


class Members(APIView):
    @extend_schema(responses=ClubMembers)
    def get(self, request: Request, club_id: str) -> Response:
        """Every member of your club: the organisers first, and then by name."""
        return Response(ClubMembers(members_of(membership_of(club_id, player_id(request)))))

    @extend_schema(request=ClubJoining, responses={200: ClubSummary, 201: ClubSummary})
    def post(self, request: Request, club_id: str) -> Response:
        """Join a club by its invitation (201). For a member this changes nothing (200)."""
        body = convert(request.data, ClubJoining)
        is_new = members.join(club_id, player_id(request), body.invitation, body.nickname.strip())
        return _summary(request, club_id, 201 if is_new else 200)


class OneMember(APIView):
    @extend_schema(request=MemberChange, responses=MemberRow)
    def patch(self, request: Request, club_id: str, member_id: int) -> Response:
        """Promote or demote a member, or change your own nickname."""
        body, caller_id = convert(request.data, MemberChange), player_id(request)
        nickname = body.nickname and body.nickname.strip()
        member = members.change_member(
            club_id, caller_id, member_id, is_organiser=body.is_organiser, nickname=nickname
        )
        return Response(member_row(member, caller_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str, member_id: int) -> Response:
        """Remove a member from a club that you organise. This also replaces the invitation."""
        members.remove_member(club_id, player_id(request), member_id)
        return Response(status=204)


class OwnMembership(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: str) -> Response:
        """Leave a club. Its last organiser passes it on, and its last member ends it."""
        members.leave(club_id, player_id(request))
        return Response(status=204)
